import { Environment } from '../../shared/components/drawing.ts';
import { Block, ValueBlock } from '../../shared/frames/block.ts';
import { renderKeys, Timing } from '../../shared/frames/render-sections.ts';
import type { Plan } from '../manifest/registry.ts';
import { withOutlineLooks } from '../triggers/outline-looks.ts';
import type { WorldState } from '../world/create-world.ts';
import { createBatches } from './batches.ts';
import { allOf, type Capture } from './capture.ts';
import { createClipLayers } from './clip-layers.ts';
import { createNodes } from './nodes.ts';
import { createRenderScriptData } from './render-script-data.ts';
import { toPlainLooks } from './plain-looks.ts';

export interface Picture extends Capture {
  /** Says when the captured motion should be shown; see `Timing`. */
  schedule(start: number, duration: number): void;
}

/** All that the render worker needs to draw one world. */
export function createPicture(state: WorldState, { game, looks }: Plan): Picture {
  const keys = renderKeys(state.id);
  const parts = allOf([
    createBatches(state, looks),
    createNodes(state),
    createClipLayers(state),
    createRenderScriptData(state, game),
  ]);
  const looksBlock = new ValueBlock("The sim manifest's geometries and materials").set(
    withOutlineLooks(toPlainLooks(looks)),
  );
  const assets = new ValueBlock("The scene's assets").set(state.assets);
  const environment = new ValueBlock('The Environment');
  const timing = new Block(Float64Array, 4);

  return {
    capture(blend) {
      parts.capture(blend);
      timing.write(Timing.elapsed, state.time.elapsed);
      timing.write(Timing.delta, blend ? state.time.delta : 0);
      environment.set(state.resources.get(Environment));
    },
    schedule(start, duration) {
      timing.write(Timing.start, start);
      timing.write(Timing.duration, duration);
    },
    put(put) {
      put(keys.looks, looksBlock);
      put(keys.assets, assets);
      put(keys.environment, environment);
      put(keys.timing, timing);
      parts.put(put);
    },
  };
}

import { withoutData } from '../../shared/assets/find-asset.ts';
import { Environment } from '../../shared/components/drawing.ts';
import { Block, ValueBlock } from '../../shared/frames/block.ts';
import { renderKeys, Timing } from '../../shared/frames/render-sections.ts';
import type { ScenePlan } from '../manifest/registry.ts';
import type { WorldPlugins } from '../plugins/world-plugins.ts';
import type { WorldState } from '../world/create-world.ts';
import { createBatches } from './batches.ts';
import { allOf, type TimedCapture } from './capture.ts';
import { CloseTargets } from './close-targets.ts';
import { createNodes } from './nodes.ts';
import { toPlainMeshSpecs } from './plain-mesh-specs.ts';
import { batchKindsOf, sharedComponentsOf } from './plugin-declarations.ts';
import { createRenderScriptData } from './render-script-data.ts';
import { createSharedEntities } from './shared-entities.ts';

/** Copies out of a world all that the render worker needs to draw it. */
export function createRenderExtract(
  state: WorldState,
  game: string,
  { manifest: meshSpecs, plugins: definitions }: ScenePlan,
  plugins: WorldPlugins,
): TimedCapture {
  const keys = renderKeys(state.id);
  const closeTargets = new CloseTargets(state);
  const parts = allOf([
    createBatches(
      state,
      meshSpecs,
      plugins.instanceBatches,
      batchKindsOf(definitions),
      plugins.instanceIds,
      closeTargets,
    ),
    createNodes(state, closeTargets),
    createRenderScriptData(state, game),
    ...sharedComponentsOf(definitions).map((component) => createSharedEntities(state, component)),
  ]);
  const meshSpecsBlock = new ValueBlock("The sim manifest's geometries and materials").set(toPlainMeshSpecs(meshSpecs));
  const assets = new ValueBlock("The scene's assets").set(withoutData(state.assets));
  const environment = new ValueBlock('The Environment');
  const timing = new Block(Float64Array, 4);

  return {
    capture(blend) {
      closeTargets.update();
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
      put(keys.meshSpecs, meshSpecsBlock);
      put(keys.assets, assets);
      put(keys.environment, environment);
      put(keys.timing, timing);
      parts.put(put);
      plugins.put('render', put);
    },
  };
}

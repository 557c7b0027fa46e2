import { checkEnvironment } from '../../shared/assets/check-environment.ts';
import { Environment } from '../../shared/components/drawing.ts';
import { blame } from '../../shared/errors/triptych-error.ts';
import { ValueBlock } from '../../shared/frames/block.ts';
import type { PutSection } from '../../shared/frames/frame-writer.ts';
import { stageKey } from '../../shared/frames/render-sections.ts';
import type { Command, SimMessage, SimOptions, WorldInfo } from '../../shared/threads/sim-protocol.ts';
import type { Registry } from '../manifest/registry.ts';
import { createWorld } from '../world/create-world.ts';
import { createLiveWorld, type LiveWorld } from './live-world.ts';

/** The worlds that are loaded, and which of them are drawn and tick. */
export interface Stage {
  readonly worlds: ReadonlyMap<number, LiveWorld>;
  /** Those that tick while the game is playing. */
  readonly ticking: readonly LiveWorld[];
  create(command: Extract<Command, { type: 'createWorld' }>): WorldInfo;
  destroy(id: number): void;
  arrange(drawn: number[], ticking: number[]): void;
  putForMain(put: PutSection): void;
  putForRender(put: PutSection): void;
}

interface StageOptions extends Pick<SimOptions, 'seed'> {
  registry: Registry;
  memory: new (byteLength: number) => ArrayBufferLike;
  running: Int32Array;
  send: (message: SimMessage) => void;
}

export function createStage({ registry, seed, memory, running, send }: StageOptions): Stage {
  const worlds = new Map<number, LiveWorld>();
  const drawnBlock = new ValueBlock('The stage').set([]);
  let ticking: LiveWorld[] = [];

  return {
    worlds,
    get ticking() {
      return ticking;
    },
    create({ world: worldId, game, scene, params, capacity, assets }) {
      try {
        const plan = registry.plan(game, scene);
        const state = createWorld({
          worldId,
          scene,
          capacity,
          assets,
          seed,
          memory,
          send,
          behaviours: plan.behaviours,
        });
        const live = createLiveWorld(state, plan, running);
        plan.spawn?.(state.world, params);
        checkEnvironment(state.resources.get(Environment), assets);
        state.entities.endTurn();
        live.settle();
        live.captureForMain();
        worlds.set(worldId, live);
        return {
          actions: [...plan.actions].map(([name, { whilePaused }]) => ({ name, whilePaused })),
          readSources: [...plan.readSources.keys()],
        };
      } catch (thrown) {
        throw blame(thrown, 'SCENE_FAILED', { kind: 'scene', name: scene });
      }
    },
    destroy(id) {
      worlds.delete(id);
      ticking = ticking.filter(({ state }) => state.id !== id);
    },
    arrange(drawn, tickingIds) {
      drawnBlock.set(drawn);
      ticking = tickingIds.flatMap((id) => worlds.get(id) ?? []);
    },
    putForMain(put) {
      for (const live of worlds.values()) live.putForMain(put);
    },
    putForRender(put) {
      put(stageKey, drawnBlock);
      for (const { picture } of worlds.values()) picture.put(put);
    },
  };
}

import type { Entity } from 'triptych-engine/shared';
import { defineSimPlugin, Priority, type SimPlugin } from 'triptych-engine/sim';
import { Particles } from '../components.ts';
import type { Effects } from '../effect.ts';
import type { PlainEffect } from '../sections.ts';
import type { ParticlesApi } from './api.ts';
import { burst } from './burst.ts';
import { Emitters, type Stream } from './emitters.ts';
import { toPlainEffects } from './plain-effects.ts';
import { Publisher } from './publisher.ts';
import { ParticleState, type SavedState } from './state.ts';

interface Saved {
  state: SavedState;
  streams: Map<Entity, Stream>;
}

const createPlugin = (effects: readonly PlainEffect[]): SimPlugin<ParticlesApi> =>
  defineSimPlugin({
    name: 'particles',
    partners: ['render'],
    create(context) {
      const { world } = context;
      // A world has a resource only once it is used, and main and the inspector look for this one from the start.
      world.resource(Particles);
      const state = new ParticleState(context, effects);
      const emitters = new Emitters(context, state);
      const publisher = new Publisher(context, state);
      const { lists, counters } = state;

      function tick(_world: unknown, delta: number): void {
        emitters.tick(delta);
        for (let i = 0; i < lists.length; i++) lists[i].retire(state.earliestShown);
        state.lastRun = world.time.elapsed;
      }

      function count(effect?: string): number {
        if (effect !== undefined) return publisher.count(state.listOf(effect));
        let sum = 0;
        for (let i = 0; i < lists.length; i++) sum += publisher.count(lists[i]);
        return sum;
      }

      const api: ParticlesApi = { burst: (effect, point, options) => burst(state, effect, point, options), count };

      return {
        api,
        // Last, so that an emitter on a camera has been placed too.
        systems: [{ name: 'particles', priority: Priority.publishing, run: tick }],
        readSources: { 'particles.count': () => count(), 'particles.dropped': () => counters.dropped },
        publish: () => publisher.publish(),
        save: (): Saved => ({ state: state.save(), streams: emitters.streams }),
        restore(saved: Saved | undefined) {
          state.restore(saved?.state);
          if (saved) emitters.streams = saved.streams;
        },
        // Only what the game did, and nothing that depends on an effect's fields: a replay outlasts a change of looks.
        hash: () => counters.started,
      };
    },
  });

interface ParticlesPlugin extends SimPlugin<ParticlesApi> {
  /** The plugin with a game's effects, for `plugins` in `defineSim`. It throws if one of them is wrong. */
  with(effects: Effects): SimPlugin<ParticlesApi>;
}

/**
 * Emitters and bursts. List `particles.with(effects)` under `plugins` in `defineSim`, and give `particles` to `world.use`.
 *
 * The sim keeps no particles, only emissions: when, where and how many. The render half works out the rest.
 */
export const particles = Object.defineProperty(createPlugin([]), 'with', {
  // It is not enumerable, as the engine warns of a member that no plugin has.
  value: (effects: Effects) => createPlugin(toPlainEffects(effects)),
}) as ParticlesPlugin;

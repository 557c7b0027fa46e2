import { fail } from '../../shared/errors/triptych-error.ts';
import { Status, statusKey } from '../../shared/frames/main-sections.ts';
import type { RayQuery } from '../../shared/protocols/render-protocol.ts';
import type { Engine } from '../api/engine.ts';
import type { Undo } from '../api/undo.ts';
import type { EngineParts } from '../create-parts.ts';
import type { Platform } from '../platform/platform.ts';
import { createSnapshotCalls } from '../snapshots/snapshot-calls.ts';
import { checkRange, checkSimThreads } from '../support/check-options.ts';
import type { Errors } from '../support/errors.ts';
import type { Scope } from '../support/scope.ts';

/** The members of the object that a game holds: the parts' public calls, under their public names. */
export function createFacade(parts: EngineParts, errors: Errors, scope: Scope): Omit<Engine, 'audio' | 'input'> {
  const { platform, worlds, managers, play, sources, loader, lifeCycle } = parts;

  return {
    transport: platform.transport,
    scenes: loader.scenes,
    modes: parts.modes.modes,
    transitions: parts.transitions.transitions,
    navigation: parts.navigation,
    time: parts.time,
    world: worlds.handle,
    get activeGameId() {
      return lifeCycle.game;
    },

    dispatch: parts.actions.dispatch as Engine['dispatch'],
    read: sources.read as Engine['read'],
    bind(root) {
      if (!root?.matches) fail('BAD_ARGUMENT', 'engine.bind needs an element. Does it exist yet, and is its id right?');
      return scope.own(parts.bind(root));
    },

    get playState() {
      return play.state;
    },
    isSimRunning: () => play.state === 'playing',
    play: play.play,
    pause: play.pause,
    stop: play.stop,
    onPlayStateChange: (listener) => play.on('change', listener),

    use: parts.plugins.use,
    registerManager: (manager) => managers.register(manager),
    registerManagers(list) {
      const undos: Undo[] = [];
      const undoAll: Undo = () => undos.toReversed().forEach((undo) => undo());
      try {
        for (const manager of list) undos.push(managers.register(manager));
      } catch (thrown) {
        undoAll();
        throw thrown;
      }
      return undoAll;
    },
    unregisterManager: managers.unregister,
    unregisterReadSource: sources.unregister,

    async raycast(start, { onlyPickable = false } = {}) {
      const from = toRayStart(start, platform);
      const world = worlds.current;
      return world && from ? platform.render.call((api) => api.raycast({ world: world.id, from, onlyPickable })) : null;
    },
    async stats() {
      const drawing = await platform.render.call((api) => api.stats());
      const status = (name: keyof typeof Status): number => parts.sim.frame.double(statusKey, Status[name]);
      return {
        ...drawing,
        ticks: status('ticks'),
        simTime: status('simTime'),
        lostTime: status('lostTime'),
        entities: status('entities'),
        helpers: status('helpers'),
        helperChunks: status('helperChunks'),
      };
    },
    setSimThreads(count) {
      checkSimThreads(count);
      parts.sim.send({ type: 'simThreads', count });
    },
    setMaxPixelRatio(ratio) {
      checkRange('maxPixelRatio', ratio, 0.1, Infinity);
      platform.setMaxPixelRatio?.(ratio);
    },

    on: errors.on,
    dispose: () => scope.end(),
    ...parts.createRegistrar({ world: worlds.handle }, scope, () => true),
    ...createSnapshotCalls(parts),
  };
}

/** `undefined` for a point that is not on the canvas. */
function toRayStart(from: Parameters<Engine['raycast']>[0], platform: Platform): RayQuery['from'] | undefined {
  if (typeof from !== 'object' || !(from && ('clientX' in from || ('origin' in from && 'direction' in from)))) {
    fail('BAD_ARGUMENT', 'engine.raycast takes { clientX, clientY } or { origin, direction }.');
  }
  if (!('clientX' in from)) return { origin: { ...from.origin }, direction: { ...from.direction } };
  if (!platform.locatePoint) return undefined;
  const { u, v } = platform.locatePoint(from.clientX, from.clientY);
  return u >= 0 && u <= 1 && v >= 0 && v <= 1 ? { u, v } : undefined;
}

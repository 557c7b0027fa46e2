import type { AnyContract } from '../../shared/contract.ts';
import type { UIActions } from '../actions/actions.ts';
import type { Engine } from '../engine/engine.ts';
import type { Registrar } from '../engine/registrar.ts';
import type { WorldHandle } from '../world/world-handle.ts';

// oxlint-disable-next-line typescript/ban-ts-comment -- the checker does not always object
/**
 * One activation of a Manager. All that is registered through it ends with it, and what comes later is dropped.
 *
 * @ts-ignore It varies as `Engine` does. */
export interface ManagerContext<out C extends AnyContract = AnyContract> extends Registrar<C> {
  readonly engine: Engine<C>;
  /** A scene Manager's is tied to its scene's world. Any other's follows the current world. */
  readonly world: WorldHandle;
  /** The id of a scene Manager's scene. For any other, that of the current scene, or '' before the first. */
  readonly scenePath: string;
  /** What a scene Manager's scene was loaded with. Any other has none. */
  readonly params: unknown;
  /** Whether it is starting because a save was restored. The stores and the world are then as they were saved. */
  readonly restored: boolean;
  /** Aborts when the activation ends. Give it to `fetch` and `addEventListener`. */
  readonly signal: AbortSignal;
  /** Calls `undo` when the activation ends, or at once if it has: `ctx.own(store.subscribe(…))`. */
  own(undo: () => void): void;
}

/** Long-lived state and methods on the main thread: a plain object or a class instance, which other code imports. */
export interface ManagerDef<C extends AnyContract = AnyContract> {
  readonly name: string;
  /** How long an activation lasts: one loaded scene (the default), one stay in a game, or the engine's life. */
  readonly scope?: 'app' | 'game' | 'scene';
  /** For scene scope: substrings of scene ids. None means every scene. */
  readonly scenes?: readonly string[];
  /** For game scope: game ids. None means every game, or the one whose manifest lists it. */
  readonly games?: readonly string[];
  /** They exist for as long as it is active. */
  readonly actions?: UIActions<C>;
  /** Nothing waits for it. */
  init?(ctx: ManagerContext<C>): void | Promise<void>;
  /** Runs exactly once for each `init`, even one that failed or has yet to finish. */
  dispose?(ctx: ManagerContext<C>): void;
}

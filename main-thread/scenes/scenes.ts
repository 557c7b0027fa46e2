import type { AnyContract, SceneId } from '../../shared/contract.ts';
import type { Undo } from '../support/undo.ts';
import type { LoadOptions, PushOptions, SceneArgs, SceneDef } from './scene.ts';

export interface SceneEvents {
  /** A load's world has become `engine.world`. The old scene has yet to end. It carries the new one's id. */
  worldSwap: string;
  /** The stack has changed, and the new top scene's Managers have started. It carries that scene's id. */
  change: string;
  /** `isLoading` has changed. */
  loading: boolean;
}

export interface Scenes<C extends AnyContract = AnyContract> {
  /** The id of the top scene. */
  readonly current: SceneId<C> | undefined;
  /** The ids of the scene and the overlays on it, bottom first. */
  readonly stack: readonly SceneId<C>[];
  readonly isLoading: boolean;
  /** From 0 to 1, and never backward within a load. */
  readonly loadProgress: number;
  register(scene: SceneDef<C>): Undo;
  /**
   * Replaces the whole stack. Resolves to true once the scene is up and can be read, or to false as soon as a later
   * load overtakes it. If it fails, the old scene is left as it was.
   */
  load<Id extends SceneId<C>>(id: Id, ...options: SceneArgs<C['scenes'][Id], LoadOptions>): Promise<boolean>;
  /** Lays a scene over the current one, after any load in flight. Resolves to false if a later load overtakes it. */
  push<Id extends SceneId<C>>(id: Id, ...options: SceneArgs<C['scenes'][Id], PushOptions>): Promise<boolean>;
  /** Removes the top overlay. Resolves to false if there is none. */
  pop(): Promise<boolean>;
  on<Name extends keyof SceneEvents>(event: Name, listener: (value: SceneEvents[Name]) => void): Undo;
}

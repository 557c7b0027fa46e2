import type {
  AnyContract,
  FlowActions,
  InputName,
  ModeId,
  PayloadOf,
  ResultOf,
  ValueArgs,
} from '../../shared/contract.ts';
import type { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Transport } from '../../shared/frames/channel.ts';
import type { HasApi } from '../../shared/plugins/halves.ts';
import type { Ray, RayHit, RenderStats } from '../../shared/protocols/render-protocol.ts';
import type { ReplayResult } from '../../shared/snapshots/recorded.ts';
import type { Audio, VolumeChange } from './audio.ts';
import type { BindingSlot, Input, InputDevice, RebindOptions } from './input.ts';
import type { ManagerDef, Registrar } from './managers.ts';
import type { Modes, WithTransition } from './modes.ts';
import type { Recording, RecordOptions, ReplayOptions } from './replays.ts';
import type { RestoreOptions, RewindState, SavedBytes, Saves } from './saves.ts';
import type { LoadOptions, NavigationManager, PushOptions, Scenes, Transitions } from './scenes.ts';
import type { PlayState, TimeManager } from './time.ts';
import type { Undo } from './undo.ts';
import type { WorldHandle } from './world-handle.ts';

/** A mode as a payload: its id alone will do if it takes no props. */
type ModeTarget<C extends AnyContract> = {
  [Id in ModeId<C>]: undefined extends C['modes'][Id]
    ? Id | (Partial<WithTransition> & { id: Id; props?: C['modes'][Id] })
    : Partial<WithTransition> & { id: Id; props: C['modes'][Id] };
}[ModeId<C>];

/** A game's actions and the engine's own, which run whatever the play state. */
export type Dispatchable<C extends AnyContract> = C['actions'] &
  FlowActions<C, LoadOptions, PushOptions> & {
    'engine.pushMode'(mode: ModeTarget<C>): boolean;
    'engine.replaceMode'(mode: ModeTarget<C>): boolean;
    'engine.popMode'(options?: WithTransition): boolean;
    'engine.rebind'(slot: string | ({ slot: string } & RebindOptions)): BindingSlot[] | undefined;
    'engine.resetBindings'(): void;
    'engine.stopReplay'(): void;
    'engine.rewind'(seconds: number): number;
    /** Pauses, and runs the game backward at `speed` times its pace, 2 by default. It resolves once that has ended. */
    'engine.startRewind'(speed?: number): void;
    'engine.stopRewind'(): void;
    /** A number alone is for `master`. */
    'engine.setVolume'(change: number | VolumeChange): void;
  };

/** A game's read sources and the engine's own. */
export type Readable<C extends AnyContract> = C['readSources'] & {
  timeSinceGameStart: number;
  timeSinceSceneLoad: number;
  playState: PlayState;
  canGoBack: boolean;
  activeGameId: string | undefined;
  mode: ModeId<C> | undefined;
  modeProps: C['modes'][ModeId<C>] | undefined;
  inputDevice: InputDevice;
  inputLabels: Partial<Record<InputName<C>, string>>;
  inputBindings: readonly BindingSlot[];
  inputListening: string | undefined;
  'engine.pointerLocked': boolean;
  audioUnlocked: boolean;
  volumes: Record<string, number>;
  isLoading: boolean;
  loadProgress: number;
  /** The actions that would now be refused, because the game is not playing. */
  'engine.gatedActions': readonly string[];
  /** From 0 to 1 while a replay is shown. */
  'engine.replayProgress': number | undefined;
  'engine.rewind': RewindState;
  /** Whether `engine.startRewind` is running the game backward. */
  'engine.rewinding': boolean;
  /** Whether the picture is at least as tall as it is wide, as CSS's `orientation` has it. */
  isPortrait: boolean;
  /** The `id` of the trigger that `interact` would fire, for a prompt. */
  interaction: string | null;
};

/** Totals since the engine started, but for the counts of what there is now. Times are in seconds. */
export interface EngineStats extends RenderStats {
  ticks: number;
  /** The sim thread's time that they took. */
  simTime: number;
  /** Time that was skipped because the sim could not keep up. */
  lostTime: number;
  entities: number;
  /** The sim's helper threads that are ready for work. */
  helpers: number;
  /** The chunks of parallel Systems, and of the engine's own loops, that helpers have run. */
  helperChunks: number;
}

// oxlint-disable-next-line typescript/ban-ts-comment -- the checker does not always object
/**
 * A running engine. It can stand for one with fewer names, so that code written for one game, or for no contract, also
 * serves an engine that runs several. The price is that ids which it gives out, such as `scenes.current`, may be
 * another game's.
 *
 * @ts-ignore Whether the checker objects depends on the order of its work. Only a doc comment reaches the .d.ts. */
export interface Engine<out C extends AnyContract = AnyContract> extends Registrar<C> {
  /** How frames travel between the threads: `'shared'` on a cross-origin isolated page. */
  readonly transport: Transport;
  readonly scenes: Scenes<C>;
  readonly modes: Modes<C>;
  readonly input: Input<C>;
  readonly transitions: Transitions;
  readonly navigation: NavigationManager<C>;
  readonly time: TimeManager;
  readonly audio: Audio;
  readonly saves: Saves;
  /** Follows the current world. */
  readonly world: WorldHandle;
  readonly activeGameId: string | undefined;

  /**
   * Runs an action on whichever thread owns it. By the time that it resolves, main reads a sim action's effect. While
   * the game is not playing, an action not declared `whilePaused` does nothing, and rejects with `ACTION_GATED`.
   */
  dispatch<Name extends keyof Dispatchable<C> & string>(
    name: Name,
    ...payload: ValueArgs<PayloadOf<Dispatchable<C>[Name]>>
  ): Promise<ResultOf<Dispatchable<C>[Name]>>;
  read<Name extends keyof Readable<C> & string>(name: Name): Readable<C>[Name];
  /** Makes the binding attributes in an element of the page work, as they do in a scene's UI. */
  bind(root: Element): Undo;

  readonly playState: PlayState;
  isSimRunning(): boolean;
  play(): void;
  pause(): void;
  /** Like `pause`, but the next `play` counts as the start of a game. */
  stop(): void;
  onPlayStateChange(listener: (state: PlayState) => void): Undo;

  /** The api of one of the games' plugins. */
  use<Api>(plugin: HasApi<Api>): Api;
  registerManager(manager: ManagerDef<C>): Undo;
  registerManagers(managers: readonly ManagerDef<C>[]): Undo;
  unregisterManager(manager: ManagerDef<C> | string): void;
  unregisterReadSource(name: keyof C['readSources'] & string): void;

  /** The current world's nearest mesh under a point of the page, such as a pointer event, or on a ray. */
  raycast(
    from: { clientX: number; clientY: number } | Ray,
    options?: { onlyPickable?: boolean },
  ): Promise<RayHit | null>;
  stats(): Promise<EngineStats>;
  /** Changes `simThreads` while the game runs. With no count, it takes the default for the machine. */
  setSimThreads(count?: number): void;
  /** Changes `maxPixelRatio` while the game runs. With no ratio, it goes back to the option's. */
  setMaxPixelRatio(ratio?: number): void;

  /** The game as it is now: its scene with the world and the modes, and its stores. Overlays are left out. */
  snapshot(): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * Loads a snapshot's scene into a new world, and resolves as `scenes.load` does. A snapshot that cannot be opened is
   * refused with `BAD_SAVE`, and the game runs on as it was.
   */
  restore(snapshot: SavedBytes, options?: RestoreOptions): Promise<boolean>;
  /**
   * Puts a scene that has `rewind: true` back to about so many seconds before the present, while its Managers and UI keep
   * running. It resolves to how far back it went. Until the next tick, the present stays where it was, and can be returned to.
   */
  rewind(seconds: number): Promise<number>;
  /** Brings up a new sim worker, as after a halt, and loads a snapshot or else the current scene from its start. */
  restart(snapshot?: SavedBytes): Promise<void>;
  /** Starts recording all that enters the sim, through any changes of scene. */
  record(options?: RecordOptions): Recording;
  /** Shows a recording in place of the game, which is paused meanwhile. It resolves at the end. */
  replay(recording: SavedBytes, options?: ReplayOptions<C>): Promise<ReplayResult>;

  /** Hears every error, from any thread, that has no caller to go to. With no listener, they go to the console. */
  on(event: 'error', listener: (error: TriptychError) => void): Undo;
  /** The browser may take the GPU away for a while. The game runs on unseen, and the picture returns by itself. */
  on(event: 'contextLost' | 'contextRestored', listener: () => void): Undo;
  /** Ends every scene and Manager, stops the workers and empties the container. */
  dispose(): void;
}

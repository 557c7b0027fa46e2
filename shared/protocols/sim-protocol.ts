import type { OnBytes, SceneAssets } from '../assets/assets.ts';
import type { EntityRef } from '../components/entity-ref.ts';
import type { PackedError } from '../errors/pack-error.ts';
import type { ErrorSource } from '../errors/triptych-error.ts';
import type { Transport } from '../frames/channel.ts';
import type { Question } from '../inspection/questions.ts';
import type { ListedHalf } from '../plugins/halves.ts';
import type { Change, RecordingPosition, Rewind, WorldChange } from '../snapshots/changes.ts';
import type { RecordedGame, SimSnapshot } from '../snapshots/replay-format.ts';
import type { WorldSnapshot } from '../snapshots/world-snapshot.ts';
import type { GameNames } from '../warnings/game-names.ts';
import type { Port } from '../threads/port.ts';

export interface SimOptions {
  seed: number;
  tickRate: number;
  transport: Transport;
  /** With `false`, the sim does not try WebAssembly. */
  webAssembly?: boolean;
  /** The most threads to work on a tick, the sim's own included. The default suits the machine. */
  simThreads?: number;
  /** How many sims this engine has started before; see `epochSpan`. */
  epoch: number;
  /** The writing end of main's frame channel. */
  mainFrames: Port;
  /** Where main exposes `SimEvents`. */
  events: Port;
}

export interface SimInfo {
  /** The scenes that have a sim half. */
  scenes: string[];
  /** The sim halves that its games list. */
  plugins: ListedHalf[];
  /** The games that need `loadPlugins` before their first world. */
  gamesToLoad: string[];
  /** Whether some plugin reads models' triangles. */
  needsTriangles: boolean;
  /** The Systems of the core and of the games, and the plugins, which stand for the Systems that they bring. */
  sources: ErrorSource[];
  /** Holds 1 + the index of the source that is running, or 0. Main can see it change only on the shared transport. */
  running: Int32Array;
}

export interface SimApi {
  /** It answers with a promise if some manifest's `setup` is async. */
  start(options: SimOptions): SimInfo | Promise<SimInfo>;
  /** Runs the `load` of a game's plugins, unless that has been done. */
  loadPlugins(game: string, onBytes?: OnBytes): Promise<void>;
  /** Downloads the code that it needs before its first world with models, unless that has been done. */
  loadModelCode(): Promise<void>;
  /** Has it warn of names in its manifests that main lacks. In development only. */
  compareNames(games: GameNames[]): void;
  /** The inbox: the only way in. */
  post(commands: Envelope[]): void;
  /** Gives it the writing end of the render worker's frame channel, again whenever that worker is replaced. */
  drawTo(port: Port): void;
  /** Has a new sim go on from another's `Status`, and from its worlds if they were handed over. It does not tick yet. */
  takeOver(totals: Float64Array, handover?: Handover): Map<number, WorldInfo>;
}

export interface Handover {
  snapshot: SimSnapshot;
  /** For each world, the refs in its tracking slots. */
  tracked: Map<number, number[]>;
}

export interface SimEvents {
  /** Messages in the order sent, to be handled once `frame` can be read. */
  deliver(frame: number, messages: SimMessage[]): void;
}

/** A command, with the number that its answer will carry if main wants one. */
export type Envelope = Command & { request?: number };

export type Command =
  | Change
  | ({ world: number } & WorldQuestion)
  | { type: 'play'; playing: boolean }
  /** Keeps the clock from bringing ticks, also while the game is playing. */
  | { type: 'holdClock'; held: boolean }
  /** Changes `SimOptions.simThreads`. */
  | { type: 'simThreads'; count: number | undefined }
  /** The dev server now has other code than this sim runs, so it must start no more helpers. */
  | { type: 'codeEdited' }
  /** Runs one tick. Answered with whether the game's time moved on. */
  | { type: 'step' }
  /** Sends the render worker a frame, and is answered with its number. */
  | { type: 'redraw' }
  /** Answered with a `RecordedGame` when the recording ends: when it is stopped, or the sim halts or is replaced. */
  | { type: 'record'; id: number; hashEvery: number }
  | { type: 'stopRecording'; id: number }
  /** Shows a recording in place of the game's worlds. Answered with a `ReplayResult` when it ends. */
  | { type: 'replay'; recorded: RecordedGame; assets: Record<string, SceneAssets>; speed: number }
  | { type: 'stopReplay' }
  /** Answered with a `Handover`. The sim does not tick again unless it is told to carry on. */
  | { type: 'handOver' }
  | { type: 'resumeTicking' }
  /** Answered with a list of `Cost`s in development and in profiling builds, and otherwise with `undefined`. */
  | { type: 'costs' }
  /** Answered with its `Spans` in a profiling build. */
  | { type: 'takeSpans' };

/**
 * What one System has taken since the sim started. Publishing counts as two: `engine.capture` finds what a tick has
 * changed, and `engine.publish` writes the frames.
 */
export interface Cost {
  name: string;
  seconds: number;
  calls: number;
}

/** A command for one world. If that world is gone, it is dropped. */
export type WorldOperation = WorldChange | Rewind | WorldQuestion;

export type WorldQuestion =
  /** Has an entity's pose published in a slot of `trackingKeys`. A negated ref adds its descendants; 0 frees the slot. */
  | { type: 'track'; slot: number; ref: number }
  /** Answered with a `SnapshotReply`. */
  | { type: 'snapshot' }
  /** Answered with the matching one of `Answers`. */
  | { type: 'inspect'; question: Question }
  /** Answered with the `Pickable` that a mesh belongs to, as a `PickTarget`, if it still does. */
  | { type: 'pick'; entity: EntityRef };

export interface SnapshotReply {
  /** Abridged; see `fillInColumns`. */
  world: WorldSnapshot;
  /** The engine's time at that moment. */
  elapsed: number;
  /** Where the recording stood, if there was one. */
  position?: RecordingPosition;
}

export interface PickTarget {
  entity: EntityRef;
  action: string;
}

/** The answer to `createWorld`: what the new world offers to the rest of the game. */
export interface WorldInfo {
  systems: string[];
  actions: { name: string; whilePaused: boolean }[];
  readSources: string[];
}

export type SimMessage =
  | { type: 'result'; request: number; value: unknown }
  | { type: 'failure'; request: number; error: PackedError }
  | { type: 'dispatch'; world: number; name: string; payload: unknown; wait: boolean }
  /** From a plugin's sim half to its main half; see `defineEvent`. */
  | { type: 'event'; world: number; name: string; payload: unknown; plugin: string; version: number }
  /** Whether the camera in use answers to drags, so that main leaves the page's scrolling alone otherwise. */
  | { type: 'orbitable'; world: number; orbitable: boolean }
  | { type: 'error'; error: PackedError }
  /** The sim has stopped for good. No frame follows. */
  | { type: 'halt'; error: PackedError };

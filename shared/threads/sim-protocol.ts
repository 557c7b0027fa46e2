import type { SceneAssets } from '../assets/assets.ts';
import type { ComponentInit, ComponentSpec } from '../components/define-component.ts';
import type { Resource } from '../components/define-resource.ts';
import type { EntityRef } from '../components/entity-ref.ts';
import type { Clip, PlayOptions } from '../components/models.ts';
import type { PackedError } from '../errors/pack-error.ts';
import type { Transport } from '../frames/channel.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { SoundOptions } from '../sounds.ts';
import type { Port } from './port.ts';

export interface SimOptions {
  seed: number;
  tickRate: number;
  transport: Transport;
  /** The writing ends of the two frame channels. */
  mainFrames: Port;
  renderFrames: Port;
  /** Where main exposes `SimEvents`. */
  events: Port;
}

export interface SimInfo {
  /** The scenes that have a sim half. */
  scenes: string[];
  systems: string[];
  /** Holds 1 + the index of the System that is running, or 0. Main can see it change only on the shared transport. */
  running: Int32Array;
}

export interface SimApi {
  start(options: SimOptions): SimInfo;
  /** The inbox: the only way in. */
  post(commands: Envelope[]): void;
}

export interface SimEvents {
  /** Messages in the order sent, to be handled once `frame` can be read. */
  deliver(frame: number, messages: SimMessage[]): void;
}

/** A command, with the number that its answer will carry if main wants one. */
export type Envelope = Command & { request?: number };

export type Command =
  | WorldCommand
  | ({ type: 'createWorld'; world: number } & WorldRequest)
  | { type: 'destroyWorld'; world: number }
  /** Answered with the number of the first frame that shows it. */
  | ({ type: 'stage' } & Arrangement)
  | { type: 'play'; playing: boolean }
  /** Keeps the clock from bringing ticks, also while the game is playing. */
  | { type: 'holdClock'; held: boolean }
  /** Runs one tick. Answered with whether the game's time moved on. */
  | { type: 'step' }
  /** Sends the render worker a frame, and is answered with its number. */
  | { type: 'redraw' }
  | { type: 'timeScale'; scale: number };

export interface WorldRequest {
  scene: string;
  game: string;
  params: unknown;
  capacity: number;
  assets: SceneAssets;
}

export interface Arrangement {
  /** Bottom first. */
  drawn: number[];
  ticking: number[];
  /** Between one scene and the next, the game's time stands still. */
  swapping: boolean;
}

/** A command for one world. If that world is gone, it is dropped. */
export type WorldCommand = { world: number } & WorldOperation;

export type WorldOperation =
  | { type: 'action'; name: string; payload: unknown }
  | { type: 'spawn'; components: ComponentInit[] }
  | { type: 'despawn'; entity: EntityRef }
  | { type: 'add'; entity: EntityRef; components: ComponentInit[] }
  | { type: 'set'; entity: EntityRef; component: ComponentInit }
  | { type: 'remove'; entity: EntityRef; components: ComponentSpec[] }
  | { type: 'playClip'; entity: EntityRef; clip: Clip; options: PlayOptions }
  | { type: 'setResource'; resource: Resource; values: object }
  | { type: 'sync'; group: string; items: SyncItem[] }
  | ({ type: 'modes' } & ModeChange)
  /** The inputs that have changed. With `alreadyHeld`, those that are down were pressed earlier. */
  | { type: 'input'; readings: InputReading[]; alreadyHeld: boolean }
  /** Makes the world wait, as a waiting dispatch does. */
  | { type: 'hold' }
  /** Ends the wait of one waiting dispatch or `hold`. */
  | { type: 'release' }
  /** Has an entity's pose published in a slot of `trackingKeys`. A ref of 0 frees the slot. */
  | { type: 'track'; slot: number; ref: number }
  /** Turns and zooms the interactive orbit camera. */
  | { type: 'orbit'; yaw: number; pitch: number; zoom: number }
  /** Answered with the `Pickable` that a mesh belongs to, as a `PickTarget`, if it still does. */
  | { type: 'pick'; entity: EntityRef };

export type ModeHook = 'onEnter' | 'onExit' | 'onPause' | 'onResume';

export interface ModeEntry {
  id: string;
  props: unknown;
}

export interface ModeChange {
  /** Bottom first. */
  stack: ModeEntry[];
  /** The hooks that the change calls for, in order. */
  hooks: (ModeEntry & { hook: ModeHook })[];
  /** The Systems that the top mode names, and those that any mode of the game does. */
  systems: readonly string[];
  gated: string[];
}

export interface InputReading {
  name: string;
  x: number;
  y: number;
  down: boolean;
}

export interface SyncItem {
  key: string;
  components: ComponentInit[];
  initial: ComponentInit[];
}

export interface PickTarget {
  entity: EntityRef;
  action: string;
}

/** The answer to `createWorld`: what the new world offers to the rest of the game. */
export interface WorldInfo {
  actions: { name: string; whilePaused: boolean }[];
  readSources: string[];
}

export type SimMessage =
  | { type: 'result'; request: number; value: unknown }
  | { type: 'failure'; request: number; error: PackedError }
  | { type: 'dispatch'; world: number; name: string; payload: unknown; wait: boolean }
  | { type: 'sound'; world: number; name: string; options: SoundOptions & { at?: Vec3 } }
  /** Whether the camera in use answers to drags, so that main leaves the page's scrolling alone otherwise. */
  | { type: 'orbitable'; world: number; orbitable: boolean }
  | { type: 'error'; error: PackedError }
  /** The sim has stopped for good. No frame follows. */
  | { type: 'halt'; error: PackedError };

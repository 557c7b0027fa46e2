import type { AssetFacts, AssetRequest, OnBytes } from '../../shared/assets/assets.ts';
import type { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Transport } from '../../shared/frames/channel.ts';
import type { Port } from '../../shared/threads/port.ts';
import type { RayHit, RayQuery, RenderStats } from '../../shared/threads/render-protocol.ts';
import type { Envelope, SimInfo } from '../../shared/threads/sim-protocol.ts';
import type { Veil } from '../../shared/transitions.ts';
import type { Speaker } from '../audio/speaker.ts';
import type { Extras } from '../engine/extras.ts';
import type { MainClock } from '../support/frame-loop.ts';

/** All that the engine needs from outside itself. A page supplies workers and a canvas; a test, stand-ins for them. */
export interface Platform {
  clock: MainClock;
  transport: Transport;
  /** Resolves once both workers take calls. */
  started: Promise<SimInfo>;
  sim: SimEnd;
  render: RenderEnd;
  extras: Extras;
  /** Takes the place of Web Audio. */
  speaker?: Speaker;
  /** The absolute URL that assets' URLs are relative to. */
  assetBase: string;
  /** Where UI goes. Without it, none is mounted. */
  uiRoot?: HTMLElement;
  /** Where the picture is on the page, if there is one. */
  canvasBox?(): DOMRect;
  /** In CSS pixels, once it has any. Unlike `canvasBox`, it causes no layout, so it may be asked on every frame. */
  canvasSize?(): { width: number; height: number } | undefined;
  /** Listens for the picture leaving the screen, and coming back. */
  onScreen?(listener: (onScreen: boolean) => void): void;
  dispose(): void;
}

export interface SimEnd {
  frames: Port;
  events: Port;
  post(commands: Envelope[]): void;
  /** Listens for the sim dying or hanging, and with `undefined` for its coming back. */
  onHealth(listener: (failure: TriptychError | undefined) => void): void;
}

export interface RenderEnd {
  whenFrame(frame: number): Promise<void>;
  holdPicture(): void;
  whenDrawn(frame: number): Promise<void>;
  warmUp(world: number, frame: number): Promise<void>;
  /** The render worker keeps the asset until `signal` aborts. */
  loadAsset(request: AssetRequest, signal: AbortSignal, onBytes: OnBytes): Promise<AssetFacts>;
  setVeil(veil: Veil | undefined, capture: boolean): Promise<void>;
  raycast(query: RayQuery): Promise<RayHit | null>;
  stats(): Promise<RenderStats>;
}

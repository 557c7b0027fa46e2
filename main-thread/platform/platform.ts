import type { Remote } from 'comlink';
import type { AssetFacts, AssetRequest, OnBytes } from '../../shared/assets/assets.ts';
import type { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Transport } from '../../shared/frames/channel.ts';
import type { ListedHalf } from '../../shared/plugins/halves.ts';
import type { RenderCalls } from '../../shared/protocols/render-protocol.ts';
import type { Envelope, Handover, SimInfo, WorldInfo } from '../../shared/protocols/sim-protocol.ts';
import type { Port } from '../../shared/threads/port.ts';
import type { TransitionOverlay } from '../../shared/transitions.ts';
import type { GameNames } from '../../shared/warnings/game-names.ts';
import type { View } from '../api/ui.ts';
import type { MainClock } from '../support/frame-loop.ts';
import type { Slots } from './slots.ts';
import type { LocatePoint } from './view/locate-point.ts';

/** All that the engine needs from outside itself. A page supplies workers and a canvas; a test, stand-ins for them. */
export interface Platform {
  clock: MainClock;
  transport: Transport;
  /** Resolves once both workers take calls. */
  started: Promise<unknown>;
  /** The first sim. */
  sim: SimConnection;
  /** Starts a second sim, on the newest code, while the current one runs on. */
  startSim(): SimConnection;
  /** Makes this the sim that the render worker draws, and ends any other. */
  useSim(sim: SimConnection): void;
  render: RenderConnection;
  /** Where saves are kept, or the name of the IndexedDB database for them. */
  slots: Slots | string;
  /** The absolute URL that assets' URLs are relative to. */
  assetBase: string;
  /** Reads a data asset at once, in place of a download, so that a test's load takes the same steps on every run. */
  readAsset?: (url: string) => Uint8Array<ArrayBuffer>;
  view?: View;
  /** Where UI goes. Without it, none is mounted. */
  uiRoot?: HTMLElement;
  /** Where a point of the viewport is on the picture, if there is one. */
  locatePoint?: LocatePoint;
  /** In CSS pixels, once it has any. Unlike `locatePoint`, it causes no layout, so it may be asked on every frame. */
  canvasSize?(): { width: number; height: number } | undefined;
  /** With no ratio, it goes back to the engine's option. */
  setMaxPixelRatio?(ratio: number | undefined): void;
  /** Listens for the picture leaving the screen, and coming back. */
  onScreen?(listener: (onScreen: boolean) => void): void;
  /** @param simDone Keeps the sim, and nothing else, until this resolves. */
  dispose(simDone?: Promise<void>): void;
}

/** One sim worker. */
export interface SimConnection {
  started: Promise<SimInfo>;
  url(): string | undefined;
  frames: Port;
  events: Port;
  /** Resolves once the sim can make worlds for this game. */
  loadPlugins(game: string, onBytes?: OnBytes): Promise<void>;
  /** Resolves once the sim can make worlds that have models. */
  loadModelCode(): Promise<void>;
  post(commands: Envelope[]): void;
  drawTo(port: Port): void;
  /** In development only. */
  compareNames?(games: GameNames[]): void;
  takeOver(totals: Float64Array, handover?: Handover): Promise<Map<number, WorldInfo>>;
  /** The listener gets an error when the sim dies or hangs, and `undefined` when it answers again. */
  onHealth(listener: (failure: TriptychError | undefined) => void): void;
  dispose(): void;
}

export interface RenderConnection {
  url(): string | undefined;
  /** The render halves of plugins that the worker's games list. */
  listPlugins?(): Promise<ListedHalf[]>;
  /** Replaces the worker if it is dead. */
  revive(): Promise<void>;
  /** Replaces the worker with one on the newest code, unless that fails to draw the game. Under a dev server only. */
  reload?(): Promise<void>;
  /** Calls the worker. A call that is cut off by a change of worker is made again to the new one. */
  call<T>(use: (api: Remote<RenderCalls>) => Promise<T>): Promise<T>;
  /** Calls the worker, and does not wait for a result. */
  tell(use: (api: Remote<RenderCalls>) => Promise<void>): void;
  /** The render worker keeps the asset until `signal` aborts. */
  loadAsset(request: AssetRequest, signal: AbortSignal, onBytes: OnBytes): Promise<AssetFacts>;
  setOverlay(overlay: TransitionOverlay | undefined, capture: boolean): Promise<void>;
}

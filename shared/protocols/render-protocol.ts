import type { AssetFacts, AssetRequest } from '../assets/assets.ts';
import type { EntityRef } from '../components/entity-ref.ts';
import type { PackedError } from '../errors/pack-error.ts';
import type { Transport } from '../frames/channel.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { ListedHalf } from '../plugins/halves.ts';
import type { Spans } from '../profiling/timeline.ts';
import type { TransitionOverlay } from '../transitions.ts';
import type { GameNames } from '../warnings/game-names.ts';

/** The drawing buffer's size in device pixels. Either is 0 while the canvas is not laid out. */
export interface CanvasSize {
  width: number;
  height: number;
}

export interface RenderOptions {
  canvas: OffscreenCanvas;
  /** Where main exposes `RenderEvents`. */
  events: MessagePort;
  transport: Transport;
  alpha: boolean;
  antialias: boolean;
  maxFrameRate: number;
}

/** What a render worker that has started tells of itself. */
export interface RenderInfo {
  /** The plugins that its manifests list. */
  plugins: ListedHalf[];
}

export type ContextEvent = 'contextLost' | 'contextRestored';

export interface RenderEvents {
  error(error: PackedError): void;
  context(event: ContextEvent): void;
  assetBytes(id: number, loaded: number, total: number): void;
}

export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

export interface RayQuery {
  world: number;
  /** A ray in the world, or a point on the canvas from (0, 0) at the top left to (1, 1), seen from the camera. */
  from: Ray | { u: number; v: number };
  onlyPickable: boolean;
}

/** From the camera of one of a world's views to a point. */
export interface SightLine {
  point: Vec3;
  view: number;
  /** The refs of the entities that do not block it. */
  ignored: ReadonlySet<number>;
}

export interface RayHit {
  entity: EntityRef;
  point: Vec3;
  distance: number;
}

export interface RenderStats {
  /** Pictures drawn since the start. */
  frames: number;
  /** Seconds of the render thread's time that they took. */
  renderTime: number;
  /** In the last picture. */
  drawCalls: number;
  triangles: number;
  /** Bytes of instance data sent to the GPU since the start. */
  uploadedBytes: number;
  /** On the GPU now. */
  geometries: number;
  textures: number;
  programs: number;
}

/** The calls that leave nothing for a replacement worker to be told again. Any part of main may make them. */
export interface RenderCalls {
  /** Has the worker warn of mistakes in its manifests, such as names that main lacks. In development only. */
  compareNames(games: GameNames[]): void;
  /** Resolves once the worker has that frame or a later one. It waits for no animation frame. */
  whenFrame(frame: number): Promise<void>;
  /** Draws nothing until `whenDrawn` is called. */
  pauseDrawing(): void;
  /** Resolves once the browser has a picture of that frame or a later one, or at once if none is being drawn. */
  whenDrawn(frame: number): Promise<void>;
  /** Compiles the shaders and uploads the textures of a world that is in that frame. It waits for no animation frame. */
  warmUp(world: number, frame: number): Promise<void>;
  /** The nearest mesh on the ray, where it is drawn now. */
  raycast(query: RayQuery): RayHit | null;
  /** Whether something opaque blocks each line. It answers for as many as it can in about a millisecond, from the first. */
  findOccluded(world: number, lines: SightLine[]): Promise<boolean[]>;
  stats(): RenderStats;
  /** Takes the spans that were timed since the last call. Only a profiling build has any. */
  takeSpans(): Spans | undefined;
}

export interface RenderApi extends RenderCalls {
  /** The other calls exist once this has succeeded. Nothing is drawn until `resize` gives a size. */
  start(options: RenderOptions): Promise<RenderInfo>;
  /** Gives the worker the reading end of the sim's frames, again whenever the sim is replaced. */
  readFrom(port: MessagePort): void;
  /** Prepares and draws every visible world, and throws the first error. Hot-reloaded render code must pass this. */
  dryRun(): Promise<void>;
  resize(size: CanvasSize): void;
  setOnScreen(onScreen: boolean): void;
  loadAsset(request: AssetRequest): Promise<AssetFacts>;
  /** Frees an asset, or cancels its load. */
  releaseAsset(id: number): void;
  /** Lays a transition over the picture, or removes it. With `capture`, it first keeps the picture as it is now. */
  setOverlay(overlay: TransitionOverlay | undefined, capture: boolean): void;
}

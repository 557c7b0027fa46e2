import { Scene, type WebGLRenderer } from 'three';
import { isDevelopment } from '../../shared/development.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { blendAt, renderKeys, Timing } from '../../shared/frames/render-sections.ts';
import { warn } from '../../shared/warnings/warn.ts';
import { uploadTextures } from '../resources/assets/object-textures.ts';
import type { BakedModels } from '../resources/models/flatten-model.ts';
import { createModelLibrary } from '../resources/models/model-library.ts';
import { createBatchSet, type BatchServices } from './batches/batch-set.ts';
import type { Batch } from './batches/batch.ts';
import { createSimUniforms } from './batches/sim-uniforms.ts';
import { createEnvironment } from './environment/environment.ts';
import { createEnvironmentImages } from './environment/images.ts';
import { watchPostSettings, type PostSettings } from './environment/post-settings.ts';
import { createGameCode } from './game-code.ts';
import { markLayers } from './layers.ts';
import { createLights } from './lights/lights.ts';
import { createWorldPlugins, type WorldPlugins } from './plugins/world-plugins.ts';
import { retainAssets } from './retain-assets.ts';
import { watchSearches } from './scene-searches.ts';
import { createViewportPass, type ViewportPass } from './viewport-pass.ts';
import { createWorldCamera, type WorldCamera } from './world-camera.ts';
import { createWorldContext } from './world-context.ts';
import type { WorldPart } from './world-part.ts';

/** One world as a three.js scene. */
export interface WorldView {
  readonly worldCamera: WorldCamera;
  readonly batches: readonly Batch[];
  readonly plugins: WorldPlugins;
  /** For the view that takes its place after a rewind. */
  readonly baked: BakedModels;
  postSettings(): PostSettings | undefined;
  /** False once its world has ended, or has been built again under the same id by a rewind. */
  isInFrame(): boolean;
  update(): void;
  /** How far the picture is from the previous tick to the current one. */
  blendAt(now: number): number;
  /** Whether a picture drawn now could differ from the last one. */
  isStale(now: number): boolean;
  /** Uploads its textures, and resolves once its materials' shaders are ready. */
  compile(renderer: WebGLRenderer, aspect: number): Promise<unknown>;
  /** Draws each camera's view over what the render target holds. */
  draw(renderer: WebGLRenderer, now: number, aspect: number): void;
  dispose(): void;
}

export function createWorldView(
  id: number,
  frame: Frame,
  services: BatchServices,
  baked: BakedModels = new WeakMap(),
): WorldView {
  const keys = renderKeys(id);
  // The sim writes this section once for each world that it builds.
  const build = frame.version(keys.meshSpecs);
  const scene = new Scene();
  // Otherwise three would recompute the matrix of every child on every frame.
  scene.matrixAutoUpdate = false;
  const worldCamera = createWorldCamera(frame, keys);
  const models = createModelLibrary(frame, keys.assets, services.assets, services.instancing, baked);
  const context = createWorldContext(frame, id, scene, worldCamera, services);
  const plugins = createWorldPlugins(frame, id, context, models, services);
  const batchSet = createBatchSet(frame, id, scene, services, models, worldCamera, plugins, () => (changed = true));
  const gameCode = createGameCode(context, services);
  const parts: WorldPart[] = [
    worldCamera,
    context,
    plugins,
    batchSet,
    createSimUniforms(frame, id, batchSet.batches),
    createLights(frame, keys.lights, scene, worldCamera, services.report),
    createEnvironment(frame, keys.environment, scene),
    createEnvironmentImages(frame, keys, scene, services),
    { prepare: plugins.beforeDraw },
    ...(gameCode ? [gameCode] : []),
    { dispose: models.dispose },
    // Last, so that the assets are released after everything that uses them.
    retainAssets(frame, keys.assets, services.assets),
  ];
  const searches = gameCode && watchSearches(scene, exposeNodes);
  const unwatched = <Result>(run: () => Result): Result => (searches ? searches.ignore(run) : run());
  let isDisposed = false;
  let changed = true;
  let moving = false;
  let drawnBlend = 1;
  let viewportPass: ViewportPass | undefined;

  const blend = (now: number): number =>
    moving ? blendAt(now, frame.double(keys.timing, Timing.start), frame.double(keys.timing, Timing.duration)) : 1;

  /** An instanced model has no nodes in the scene, so one that a game's code looks for becomes clones at once. */
  function exposeNodes(name?: string): void {
    if (isDisposed || frame.version(keys.batches) === 0 || !models.exposeNodes(name)) return;
    const before = plugins.claimed.size;
    plugins.reclaim();
    if (isDevelopment && plugins.claimed.size > before) {
      const search = name === undefined ? 'walks the whole scene' : `looks for "${name}" in the scene`;
      warn(
        `Render code ${search}, so animated models are now drawn as clones, one by one. A Socket on an Attachment costs less.`,
      );
    }
    batchSet.update!();
    batchSet.prepare!(context.context.blend);
    changed = true;
  }

  function update(): void {
    moving = false;
    // Per-frame loops are indexed, because V8's lower tiers allocate an object for each step of a `for…of`.
    for (let i = 0; i < parts.length; i++) {
      if (parts[i].update?.()) changed = true;
      if (parts[i].moving) moving = true;
    }
  }

  function drawView(renderer: WebGLRenderer, index: number): void {
    worldCamera.select(index);
    const { view } = worldCamera;
    for (let i = 0; i < parts.length; i++) parts[i].prepare?.(drawnBlend);
    markLayers(scene, view);
    if (view.viewport) (viewportPass ??= createViewportPass(renderer, scene))(view, view.viewport, index === 0);
    else renderer.render(scene, view.camera);
  }

  return {
    worldCamera,
    batches: batchSet.batches,
    plugins,
    baked,
    postSettings: watchPostSettings(frame, keys.environment, services.report),
    isInFrame: () => frame.version(keys.meshSpecs) === build,
    update,
    blendAt: blend,
    isStale: (now) => changed || context.invalid || blend(now) !== drawnBlend,
    compile(renderer, aspect) {
      worldCamera.place(1, aspect);
      for (const part of parts) part.prepare?.(1);
      return unwatched(() => {
        uploadTextures(renderer, scene);
        // Without the extension three has nothing to wait on, and only logs a warning that it is missing.
        const method = renderer.extensions.has('KHR_parallel_shader_compile') ? 'compileAsync' : 'compile';
        return Promise.all([renderer[method](scene, worldCamera.camera), batchSet.whenReady]);
      });
    },
    draw(renderer, now, aspect) {
      // A paused world gets no new frame in which the engine could take over a failed plugin's batches.
      if (plugins.hasOrphans) update();
      changed = false;
      drawnBlend = blend(now);
      worldCamera.place(drawnBlend, aspect);
      for (let i = 0; i < worldCamera.views.length; i++) drawView(renderer, i);
      worldCamera.select(0);
    },
    dispose() {
      isDisposed = true;
      for (const part of parts) part.dispose?.();
    },
  };
}

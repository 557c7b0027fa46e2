import { Scene, type WebGLRenderer } from 'three';
import type { SceneAssets } from '../../shared/assets/assets.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { blendAt, renderKeys, Timing } from '../../shared/frames/render-sections.ts';
import { holdAssets } from '../assets/hold-assets.ts';
import { uploadTextures } from '../assets/object-textures.ts';
import { createBatchSet } from '../batches/batch-set.ts';
import type { Batch, BatchServices } from '../batches/batch.ts';
import type { Finish } from '../effects/finish.ts';
import { watchFinish } from '../effects/watch-finish.ts';
import { createEnvironment } from '../environment/environment.ts';
import { createEnvironmentImages } from '../environment/images.ts';
import { createScripts } from '../extensions/scripts.ts';
import { createCloneSet, type CloneSet } from '../models/clone-set.ts';
import { createModelLibrary } from '../models/model-library.ts';
import { createViewpoint, type Viewpoint } from '../nodes/viewpoint.ts';
import { createLights } from '../nodes/lights.ts';
import { createUniformFeeds } from '../shaders/uniform-feeds.ts';
import type { WorldPart } from './world-part.ts';

/** One world as a three.js scene. */
export interface WorldView {
  readonly viewpoint: Viewpoint;
  readonly batches: readonly Batch[];
  readonly clones: CloneSet;
  finish(): Finish | undefined;
  isInFrame(): boolean;
  update(): void;
  /** How far the picture is from the previous tick to the current one. */
  blendAt(now: number): number;
  /** Whether a picture drawn now could differ from the last one. */
  isStale(now: number): boolean;
  /** Uploads its textures, and resolves once its materials' shaders are ready. */
  compile(renderer: WebGLRenderer, aspect: number): Promise<unknown>;
  /** Draws over what the render target holds. */
  draw(renderer: WebGLRenderer, now: number, aspect: number): void;
  dispose(): void;
}

export function createWorldView(id: number, frame: Frame, services: BatchServices): WorldView {
  const keys = renderKeys(id);
  const scene = new Scene();
  // Or three would work out the matrix of every child on every frame.
  scene.matrixAutoUpdate = false;
  const viewpoint = createViewpoint(frame, keys);
  const models = createModelLibrary(frame, keys.assets, services);
  const clones = createCloneSet(frame, id, scene, models);
  const batchSet = createBatchSet(frame, id, scene, services, models, viewpoint);
  const scripts = createScripts(frame, id, {
    ...services,
    scene,
    camera: () => viewpoint.camera,
    texture: (name) => services.assets.texture(frame.value(keys.assets) as SceneAssets, name)!,
  });
  const parts: WorldPart[] = [
    viewpoint,
    batchSet,
    createUniformFeeds(frame, id, batchSet.batches),
    clones,
    createLights(frame, keys.lights, scene, viewpoint, services.report),
    createEnvironment(frame, keys.environment, scene),
    createEnvironmentImages(frame, keys, scene, services),
    ...(scripts ? [scripts] : []),
    // Last, so that it is disposed after all that uses them.
    holdAssets(frame, keys.assets, services.assets),
  ];
  let changed = true;
  let moving = false;
  let drawnBlend = 1;

  const blend = (now: number): number =>
    moving ? blendAt(now, frame.double(keys.timing, Timing.start), frame.double(keys.timing, Timing.duration)) : 1;

  return {
    viewpoint,
    batches: batchSet.batches,
    clones,
    finish: watchFinish(frame, keys.environment, services.report),
    isInFrame: () => frame.version(keys.batches) !== 0,
    update() {
      moving = false;
      // Indexed, as is all that runs on every frame: V8's lesser compilers make an object for each step of a `for…of`.
      for (let i = 0; i < parts.length; i++) {
        if (parts[i].update()) changed = true;
        if (parts[i].moving) moving = true;
      }
    },
    blendAt: blend,
    isStale: (now) => changed || !!scripts?.invalid || blend(now) !== drawnBlend,
    compile(renderer, aspect) {
      for (const part of parts) part.prepare(1, aspect);
      uploadTextures(renderer, scene);
      // Without the extension three has nothing to wait on, and only logs a warning that it is missing.
      if (renderer.extensions.has('KHR_parallel_shader_compile')) return renderer.compileAsync(scene, viewpoint.camera);
      return Promise.resolve(renderer.compile(scene, viewpoint.camera));
    },
    draw(renderer, now, aspect) {
      changed = false;
      drawnBlend = blend(now);
      for (let i = 0; i < parts.length; i++) parts[i].prepare(drawnBlend, aspect);
      renderer.render(scene, viewpoint.camera);
    },
    dispose() {
      for (const part of parts) part.dispose();
    },
  };
}

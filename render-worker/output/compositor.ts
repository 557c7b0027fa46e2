import { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { RenderStats } from '../../shared/protocols/render-protocol.ts';
import type { TransitionOverlay } from '../../shared/transitions.ts';
import type { Surface } from '../gpu/surface.ts';
import type { Report } from '../report.ts';
import type { Instancing } from '../resources/instancing/instancing.ts';
import type { PostSettings } from '../world/environment/post-settings.ts';
import type { WorldView } from '../world/world-view.ts';
import type { WorldViews } from '../world/world-views.ts';
import { createPostProcessing } from './post-processing/post-processing.ts';
import { createOverlayPass } from './transitions/overlay-pass.ts';

/** Draws the visible worlds, their post-processing and any transition onto the canvas, when something has changed. */
export interface Compositor {
  /** Takes the newest frame, and draws if needed. Returns false if a picture is due but cannot be drawn yet. */
  update(now: number): boolean;
  /** Says that the canvas needs a picture even if the worlds have not changed. */
  invalidate(): void;
  setOverlay(overlay: TransitionOverlay | undefined, capture: boolean, now: number): void;
  stats(): RenderStats;
}

/** A version that no list of worlds has. */
const none = -1;

const isPostProcessed = (world: WorldView): boolean => world.postSettings() !== undefined;

export function createCompositor(
  surface: Surface,
  views: WorldViews,
  instancing: Instancing,
  report: Report,
): Compositor {
  const { renderer } = surface;
  const counts = { frames: 0, renderTime: 0, drawCalls: 0, triangles: 0 };
  const overlay = createOverlayPass(renderer);
  surface.onContextChange(overlay.releaseContext);
  const postProcessing = createPostProcessing(renderer, report);
  surface.onContextChange(() => postProcessing.setNeeded(false));
  let drawnVersion = none;
  let failedVersion = none;

  function isStale(now: number): boolean {
    if (drawnVersion !== views.version || overlay.isStale(now)) return true;
    if (overlay.hidesAll(now)) return false;
    for (let i = 0; i < views.worlds.length; i++) if (views.worlds[i].isStale(now)) return true;
    return false;
  }

  function drawPostProcessed(world: WorldView, postSettings: PostSettings, now: number): void {
    postProcessing.draw(postSettings, () => world.draw(renderer, now, surface.aspect));
  }

  function draw(now: number): void {
    surface.begin();
    const layers = overlay.hidesAll(now) ? 0 : views.worlds.length;
    for (let layer = 0; layer < layers; layer++) {
      if (layer > 0) renderer.clearDepth();
      const world = views.worlds[layer];
      const postSettings = world.postSettings();
      if (postSettings) drawPostProcessed(world, postSettings, now);
      else world.draw(renderer, now, surface.aspect);
    }
    overlay.draw(now, surface.aspect);
    views.afterDraw();
    drawnVersion = views.version;
    counts.frames++;
    counts.drawCalls = renderer.info.render.calls;
    counts.triangles = renderer.info.render.triangles;
  }

  return {
    update(now) {
      const started = performance.now();
      try {
        views.update();
        if (views.version === 0 || views.version === failedVersion || !surface.drawable || !isStale(now)) return true;
        // While the post-processing code loads, the last picture stays, to avoid a flash of an unprocessed one.
        if (!postProcessing.setNeeded(views.worlds.some(isPostProcessed))) return false;
        draw(now);
        counts.renderTime += (performance.now() - started) / 1000;
      } catch (cause) {
        // Trying again each frame would leak: three does not unwind its state when a render throws.
        failedVersion = views.version;
        const message = `Drawing failed, and will resume when the scene or the canvas changes: ${String(cause)}`;
        report(new TriptychError('RENDER_FAILED', message, { cause }));
      }
      return true;
    },
    invalidate() {
      drawnVersion = failedVersion = none;
    },
    setOverlay(next, capture, now) {
      // The drawing buffer is not preserved, so the last picture is drawn again to be captured, overlay included.
      if (capture && surface.drawable) {
        views.update();
        draw(now);
        overlay.capture();
      }
      overlay.set(next);
      drawnVersion = none;
    },
    stats: () => ({
      ...counts,
      uploadedBytes: instancing.uploadedBytes,
      geometries: renderer.info.memory.geometries,
      textures: renderer.info.memory.textures,
      programs: renderer.info.programs?.length ?? 0,
    }),
  };
}

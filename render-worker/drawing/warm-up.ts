import { SRGBColorSpace, WebGLRenderTarget, type WebGLRenderer } from 'three';
import type { Stage } from '../stage/stage.ts';
import type { WorldView } from '../stage/world-view.ts';
import type { Surface } from '../surface/surface.ts';

/**
 * Does ahead of time what would stall a world's first picture, with no animation frame and no mark on the canvas.
 * Its shaders compile in the background. Then it is drawn into one pixel, which takes in what `compileAsync` leaves
 * out: buffers, the sky and shadows.
 */
export async function warmUp(id: number, stage: Stage, surface: Surface): Promise<void> {
  const { renderer, gl } = surface;
  const find = (): WorldView | undefined => (gl.isContextLost() ? undefined : stage.find(id));

  try {
    stage.update();
    const world = find();
    if (!world) return;
    await Promise.all([
      offCanvas(renderer, () => world.compile(renderer, surface.aspect)),
      world.finish() && import('../effects/finish-pass.ts'),
    ]);
    // The world may have ended, or the context been lost, during the wait.
    if (find() === world) offCanvas(renderer, () => world.draw(renderer, 0, surface.aspect));
  } catch {
    // The first picture will meet the same fault, and report it.
  }
}

function offCanvas<T>(renderer: WebGLRenderer, work: () => T): T {
  // three gives a target other shaders than it gives the canvas, unless it stands for a headset's screen.
  const target = new WebGLRenderTarget(1, 1, { colorSpace: SRGBColorSpace });
  renderer.setRenderTarget(Object.assign(target, { isXRRenderTarget: true }));
  try {
    return work();
  } finally {
    renderer.setRenderTarget(null);
    target.dispose();
  }
}

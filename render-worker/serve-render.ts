import type { RenderApi } from '../shared/threads/render-protocol.ts';
import { serve } from '../shared/threads/serve.ts';
import { createRenderThread, type RenderThread } from './render-thread.ts';

/** Makes this worker an engine's render thread. Call it once, in the worker that `createEngine` gets as `render`. */
export function serveRender(): void {
  // Main calls nothing else until `start` has succeeded.
  let thread: RenderThread;

  serve('render', {
    start: (options) => void (thread = createRenderThread(options)),
    resize: (size) => thread.resize(size),
    setOnScreen: (onScreen) => thread.setOnScreen(onScreen),
    whenFrame: (frame) => thread.whenFrame(frame),
    raycast: (query) => thread.raycast(query),
    stats: () => thread.stats(),
  } satisfies RenderApi);
}

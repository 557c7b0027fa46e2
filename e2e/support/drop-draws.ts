import type { Page } from '@playwright/test';

/**
 * Stops the page's render workers from drawing. Chromium's `--disable-gl-drawing-for-tests` leaves instanced draws,
 * which nearly all of the engine's are, and a software GPU compiles a pipeline for each kind.
 */
export function dropDraws(page: Page): void {
  page.on('worker', (worker) => {
    if (!/(render|default)\.worker/.test(worker.url())) return;
    const dropping = worker.evaluate(() => {
      const calls = ['drawArraysInstanced', 'drawElementsInstanced', 'blitFramebuffer', 'generateMipmap'];
      for (const name of calls) Reflect.set(WebGL2RenderingContext.prototype, name, () => {});
    });
    // The worker may end first.
    dropping.catch(() => {});
  });
}

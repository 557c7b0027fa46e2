import { expect, type Page, type Worker } from '@playwright/test';
import type { StartOptions, Thing } from '../fixtures/drawing/contract.ts';
import { colorAt, createCamera, decodePixels, type Pixels } from './pixels.ts';

export const viewport = { width: 240, height: 160 };

/** Gets hold of a render worker's context, when it next draws. */
export const watchContext = (worker: Worker) =>
  worker.evaluateHandle(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    const found = {} as { gl: WebGL2RenderingContext; loser: WEBGL_lose_context };
    WebGL2RenderingContext.prototype.clear = function (mask) {
      found.gl = this;
      found.loser ??= this.getExtension('WEBGL_lose_context')!;
      clear.call(this, mask);
    };
    return found;
  });

/** What the engine shows where there is nothing. */
export const neutral = 0x16181d;

/** Sees 8 units from top to bottom at z = 0, which is 20 pixels a unit in `viewport`. */
export const camera = { Name: 'camera', Transform: { z: 10 }, Camera: { fov: (Math.atan(0.4) * 360) / Math.PI } };

/** An unlit square that faces `camera`. */
export const square = (x: number, y: number, color: number, size = 1) => ({
  Transform: { x, y, sx: size, sy: size },
  Mesh: { geometry: 'plane', material: 'unlit' },
  Tint: color,
});

/** The colour that `camera` shows for a point at z = 0. */
export function seenAt(pixels: Pixels, x: number, y: number): number {
  const unit = pixels.height / 8;
  const [red, green, blue] = colorAt(pixels, pixels.width / 2 + x * unit, pixels.height / 2 - y * unit);
  return (red << 16) | (green << 8) | blue;
}

export const channels = (color: number) => [color >> 16, (color >> 8) & 255, color & 255];

/** The largest difference between two colours in any channel. */
export const colorDistance = (a: number, b: number) =>
  Math.max(...channels(a).map((value, index) => Math.abs(value - channels(b)[index])));

/** The box around the pixels of exactly one colour, and how many there are. */
export function patchOf({ width, data }: Pixels, color: number) {
  let [left, top, right, bottom, count] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) !== color) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
    count++;
  }
  return { left, top, width: right - left, height: bottom - top, count };
}

export async function openDrawing(page: Page, { origin = '', ...options }: StartOptions & { origin?: string } = {}) {
  await page.goto(`${origin}/fixtures/drawing/`);
  await page.evaluate((given) => drawing.start(given), options);
  return driveDrawing(page);
}

/** Drives the page in `fixtures/drawing`, once its engine has started. */
export function driveDrawing(page: Page) {
  const photograph = createCamera(page);
  const stats = () => page.evaluate(() => drawing.engine.stats());
  const renderWorker = (): Worker => page.workers().find((worker) => worker.url().includes('default.worker'))!;

  /** Waits for some of the render worker's animation frames, whether it draws in them or not. */
  const animationFrames = (count: number) =>
    renderWorker().evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);

  const load = (things: Thing[], environment?: object) =>
    page.evaluate((params) => drawing.engine.scenes.load('drawing/scene', { params }), {
      things,
      environment,
    });

  return {
    stats,
    renderWorker,
    load,

    /** Gives the scene these assets from its next load on. */
    setAssets: (assets: typeof drawing.assets) =>
      page.evaluate((next) => {
        for (const name in drawing.assets) delete drawing.assets[name];
        Object.assign(drawing.assets, next);
      }, assets),

    watchContext: () => watchContext(renderWorker()),

    /** Loads a scene that is seen through `camera`. */
    show: (things: Thing[], environment?: object) => load([camera, ...things], environment),

    dispatch: (name: string, payload: unknown) =>
      page.evaluate((args) => drawing.engine.dispatch(...(args as [never, never])), [name, payload]),

    /** Takes screenshots until `check` accepts one, and returns that. */
    async until(check: (pixels: Pixels) => void): Promise<Pixels> {
      let pixels!: Pixels;
      await expect(async () => check((pixels = await photograph()))).toPass({
        intervals: [0],
        // Only there to end a hang: on a loaded machine, the light from an image takes long to work out.
        timeout: 90_000,
      });
      return pixels;
    },

    /** Lets the sim tick and the render worker look at the result, several times over. */
    async idle() {
      await page.evaluate(async () => {
        const from = drawing.engine.read('tick');
        while (drawing.engine.read('tick') <= from + 5) await new Promise(requestAnimationFrame);
      });
      await animationFrames(3);
    },

    /** Collects what `measure` makes of each frame that the browser presents, until `enough` says so. */
    async film<T>(measure: (pixels: Pixels) => T, enough: (seen: T[]) => boolean): Promise<T[]> {
      const session = await page.context().newCDPSession(page);
      const seen: T[] = [];
      session.on('Page.screencastFrame', ({ data, sessionId }) => {
        seen.push(measure(decodePixels(Buffer.from(data, 'base64'))));
        // The film may have ended meanwhile.
        session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
      });
      await session.send('Page.startScreencast', { format: 'png' });
      await expect.poll(() => enough(seen), { intervals: [50] }).toBe(true);
      await session.detach();
      return seen;
    },
  };
}

import type { Page } from '@playwright/test';
import { threadsOf } from './bench/harness/threads.ts';
import { camera, driveDrawing, openDrawing, patchOf, seenAt, square, viewport } from './support/drawing-page.ts';
import { decodePixels, differingShare, expect, test, unseenRelease, type Pixels } from './support/index.ts';
import { surveyHeap } from './support/leaks.ts';

test.use({ viewport });

const [red, green] = [0xff0000, 0x00ff00];

const restyle = (page: Page, css: string) =>
  page.evaluate((text) => void (document.querySelector<HTMLElement>('#game')!.style.cssText = text), css);

/** A stretched picture would blur the edges of a 2-unit red square on black, and shrink what is exactly either. */
function expectSharpSquare(pixels: Pixels, width: number, height: number) {
  const side = height / 4;
  const square = { left: (width - side) / 2, top: (height - side) / 2, width: side, height: side, count: side ** 2 };
  expect(patchOf(pixels, red)).toEqual(square);
  expect(patchOf(pixels, 0).count).toBe(width * height - side ** 2);
}

test('a canvas that is resized during start-up, or hidden and shown, is sharp at its latest size', async ({ page }) => {
  await page.goto('/fixtures/drawing/');
  await page.evaluate(async () => {
    const { style } = document.querySelector<HTMLElement>('#game')!;
    const started = drawing.start({ sleepOffScreen: false });
    style.cssText = 'width:30px;height:150px';
    await new Promise(requestAnimationFrame);
    style.cssText = 'width:200px;height:80px';
    await started;
  });
  const view = driveDrawing(page);
  await view.show([{ Name: 'square', ...square(0, 0, green, 2) }], { background: 0 });
  await view.until((pixels) => expect(patchOf(pixels, green)).toMatchObject({ left: 90, top: 30, count: 400 }));

  await restyle(page, 'width:0;height:0');
  await view.idle();
  const { frames } = await view.stats();
  await view.dispatch('add', ['square', { Tint: red }]);
  await view.idle();
  expect((await view.stats()).frames).toBe(frames);

  await restyle(page, 'width:120px;height:160px');
  await view.until((pixels) => expectSharpSquare(pixels, 120, 160));
  await restyle(page, 'display:none');
  await view.idle();
  await restyle(page, 'width:120px;height:160px');
  await view.until((pixels) => expectSharpSquare(pixels, 120, 160));
});

test('a change of only the pixel ratio gives a sharp picture', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([square(0, 0, red, 2)], { background: 0 });
  await view.until((pixels) => expectSharpSquare(pixels, 240, 160));

  // Playwright's screenshots would put its own ratio back.
  const session = await page.context().newCDPSession(page);
  for (const ratio of [2, 1.5]) {
    await session.send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: ratio, mobile: false });
    await expect(async () => {
      const { data } = await session.send('Page.captureScreenshot');
      expectSharpSquare(decodePixels(Buffer.from(data, 'base64')), 240 * ratio, 160 * ratio);
    }).toPass({ intervals: [0], timeout: 30_000 });
  }
});

test('the pixel ratio can be capped while the game runs, and freed again', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([square(0, 0, red, 2)], { background: 0 });
  const widthAfter = (ratio?: number) =>
    page.evaluate((most) => (drawing.engine.setMaxPixelRatio(most), document.querySelector('canvas')!.width), ratio);
  await expect.poll(() => widthAfter(0.5)).toBe(120);
  await expect.poll(() => widthAfter()).toBe(240);
  await view.until((pixels) => expectSharpSquare(pixels, 240, 160));
  await expect(widthAfter(0)).rejects.toThrow('`maxPixelRatio` must be a number from 0.1');
});

test('no frame is blank while the canvas is being resized', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([], { background: red });
  await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(red));
  await page.evaluate(() => {
    const keyframes = { width: ['160px', '240px'] };
    document.querySelector('#game')!.animate(keyframes, { duration: 1000, iterations: Infinity });
  });
  const seen = await view.film(
    (pixels) => seenAt(pixels, 0, 0),
    (colors) => colors.length >= 20,
  );
  expect(new Set(seen)).toEqual(new Set([red]));
});

test('a canvas wider than the GPU allows is drawn smaller, and undistorted', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([square(0, 0, red, 4)]);
  await restyle(page, 'width:40000px;height:160px;margin-left:-19880px');
  await expect
    .poll(() => page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.height))
    .toBeLessThan(140);
  await view.until((pixels) => {
    const { width, height } = patchOf(pixels, red);
    for (const side of [width, height]) expect(Math.abs(side - 74)).toBeLessThanOrEqual(6);
  });
});

test('nothing is drawn while the canvas is off screen, even if the game ticks on', async ({ page }) => {
  const view = await openDrawing(page, { sleepOffScreen: false });
  await view.show([{ Name: 'square', ...square(0, 0, red), Velocity: { z: -0.01 } }]);
  await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(red));
  await restyle(page, 'margin-top:1000px');
  await expect(async () => {
    const { frames } = await view.stats();
    await view.idle();
    expect((await view.stats()).frames).toBe(frames);
  }).toPass({ intervals: [0], timeout: 30_000 });

  await view.show([square(0, 0, green)]);
  await restyle(page, '');
  await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(green));
});

for (const [transport, site] of [
  ['shared', 'isolated'],
  ['transfer', 'plain'],
] as const) {
  test(`the picture returns after the context is lost (${transport})`, async ({ page, origins }) => {
    const warnings: string[] = [];
    page.on('console', (message) => message.text().includes('INVALID_') && warnings.push(message.text()));
    const view = await openDrawing(page, { origin: origins[site] });
    const capture = await view.watchContext();
    const things = [{ Name: 'square', ...square(3, 0, red) }, { Mesh: { geometry: 'torus' } }];
    await view.show(things, { background: { top: 0x2040c0, horizon: 0xc0c0c0, bottom: 0 } });
    const before = await view.until((pixels) => expect(seenAt(pixels, 3, 0)).toBe(red));

    await capture.evaluate(({ loser }) => loser.loseContext());
    await view.dispatch('add', ['square', { Tint: green }]);
    await view.idle();
    expect(await capture.evaluate(({ gl }) => gl.isContextLost())).toBe(true);
    const hit = await page.evaluate(() => drawing.engine.raycast({ clientX: 180, clientY: 80 }));
    expect(await view.dispatch('nameOf', hit!.entity)).toBe('square');

    await capture.evaluate(({ loser }) => loser.restoreContext());
    // The browser may go on showing the old picture, so only a change proves that there is a new one.
    await view.until((pixels) => expect(seenAt(pixels, 3, 0)).toBe(green));
    await view.dispatch('add', ['square', { Tint: red }]);
    await view.until((pixels) => expect(differingShare(pixels, before, 0)).toBe(0));
    await view.show([square(3, 0, green)]);
    await view.until((pixels) => expect(seenAt(pixels, 3, 0)).toBe(green));
    expect(warnings).toEqual([]);
  });
}

test('nothing of a lost context is kept', unseenRelease, async ({ page }) => {
  const view = await openDrawing(page);
  const capture = await view.watchContext();
  const render = (await threadsOf(page)).find(({ name }) => name === 'default');
  const options = {
    params: { things: [camera, { Transform: {}, Mesh: { geometry: 'torus' } }] },
    transition: { type: 'crossfade', duration: 1 },
  };

  /** Counts once a lit material and a transition have been drawn, since what they use outlives any world. */
  async function countAndLose() {
    await view.show(options.params.things.slice(1));
    await page.evaluate((given) => drawing.engine.scenes.load('drawing/scene', given), options);
    await view.idle();
    const { classes } = await surveyHeap(render);
    await capture.evaluate(async ({ gl, loser }) => {
      const next = (type) =>
        new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
      loser.loseContext();
      await next('webglcontextlost');
      loser.restoreContext();
      await next('webglcontextrestored');
    });
    return ['WebGLProgram', 'WebGLTexture', 'WebGLBuffer'].map((name) => classes.get(name));
  }

  await countAndLose();
  expect(await countAndLose()).toEqual(await countAndLose());
});

test('a failure while drawing is reported once, and the next scene draws', async ({ page, expectError }) => {
  expectError(/RENDER_FAILED on render: Drawing failed.*out of ink/);
  const errors: string[] = [];
  page.on('console', (message) => message.text().startsWith('RENDER_FAILED') && errors.push(message.text()));
  const view = await openDrawing(page);
  const mend = await view.renderWorker().evaluateHandle(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { drawElementsInstanced } = gl;
    gl.drawElementsInstanced = () => {
      throw new Error('out of ink');
    };
    return () => void Object.assign(gl, { drawElementsInstanced });
  });
  await view.show([{ ...square(0, 0, red), Velocity: { x: 0.01 } }]);
  await expect.poll(() => errors).toHaveLength(1);
  await view.idle();

  await mend.evaluate((run) => run());
  await view.show([square(0, 0, green)]);
  await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(green));
  expect(errors).toHaveLength(1);
});

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Transform } from 'triptych-engine/shared';
import { build } from 'vite';
import {
  differingShare,
  expect,
  locateEngine,
  plugInGamepad,
  screenshotPixels,
  test,
  unseenRelease,
} from './support/index.ts';

test.use({ viewport: { width: 640, height: 400 }, deviceScaleFactor: 0.25, holdClock: true });

const button = (page, name) => page.getByRole('button', { name });

/** How many shader programs the render worker has linked since the last call. */
const countCompiles = (page) =>
  page
    .workers()
    .find((worker) => worker.url().includes('render.worker'))
    .evaluate(() => {
      const gl = WebGL2RenderingContext.prototype;
      const { count = 0, link = gl.linkProgram } = globalThis.compiles ?? {};
      globalThis.compiles = { count: 0, link };
      gl.linkProgram = function (program) {
        globalThis.compiles.count++;
        link.call(this, program);
      };
      return count;
    });

/** Imports one of the game's modules, which Playwright cannot do by itself because of their HTML and CSS. */
async function bundleForNode(path: string) {
  const [folder, outDir] = [join(import.meta.dirname, '../games/outpost'), test.info().outputPath('bundle')];
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: [/rapier/], resolve: { conditions: ['triptych-source', 'node', 'import'] } },
    build: {
      ssr: join(folder, path),
      outDir,
      rolldownOptions: { output: { codeSplitting: false, entryFileNames: 'index.js' } },
    },
  });
  cpSync(join(folder, 'assets'), join(outDir, 'assets'), { recursive: true });
  return import(join(outDir, 'index.js'));
}

test('a gamepad alone plays from the title to an ending, and watches it again', unseenRelease, async ({ page }) => {
  test.setTimeout(400_000);
  await page.goto('/outpost/');
  const game = locateEngine(page);
  await game.ready();
  const pad = await plugInGamepad(page);
  async function choose(name) {
    await expect(button(page, name)).toBeVisible();
    while (!(await button(page, name).evaluate((one) => one.matches(':focus')))) await pad.press('dpadDown');
    await pad.press('a');
  }

  await choose('Defend');
  await expect(page.getByText('Wave 1 of 6')).toBeVisible();

  await test.step('the pause menu changes the quality, and saves', async () => {
    await game.step(30);
    await game.ready();
    await pad.press('start');
    await choose('Save');
    await expect(page.getByRole('dialog').getByText('Saved')).toBeVisible();
    for (const name of ['dpadDown', 'dpadDown', 'dpadLeft', 'b'] as const) await pad.press(name);
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await game.read('settings')).toEqual({ quality: 'medium' });
  });

  await test.step('the hero jumps from the wall, and a held bumper takes that back', async () => {
    await pad.set({ axes: [0, -1, 0, 0], held: ['a'] });
    await game.step(90);
    expect((await game.get('hero', Transform)).y).toBeLessThan(1);
    await game.ready();
    await countCompiles(page);
    await pad.set({ held: ['leftBumper'] });
    await expect.poll(async () => (await game.get('hero', Transform)).y).toBeCloseTo(4, 1);
    await pad.set({ axes: [0, -1, 0, 0] });
    await expect.poll(() => game.read('playState')).toBe('playing');
    await game.ready();
    // Each step makes the picture's objects again, which must not cost it its shaders. The past may need one or two more.
    expect(await countCompiles(page)).toBeLessThan(3);
  });

  await pad.set({ axes: [0, -1, 0, 0], held: ['a'] });
  await game.step(120);
  await pad.set({});
  await game.stepUntil(async () => (await game.read('mode')) === 'ended', 6000, 300);
  await expect(page.getByRole('heading', { name: 'You have fallen' })).toBeVisible();
  await choose('Watch it again');
  await choose('Stop');
  await choose('Title');
  await expect(button(page, 'Continue')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test('one thumb walks while the other aims and fires, and the picture follows', async ({ page, context }) => {
    await page.goto('/outpost/');
    const game = locateEngine(page);
    await page.getByLabel('Quality').selectOption('low');
    await button(page, 'Defend').tap();
    await expect(button(page, 'Rewind')).toBeVisible();
    await game.step(2);
    const before = await screenshotPixels(page.locator('canvas'));

    const session = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const { x, y, width, height } = await page.locator('[data-touch=stick]').boundingBox();
    const left = { id: 1, x: x + width - 5, y: y + height / 2 };
    await touch('touchStart', left, { id: 2, x: 300, y: 300 });
    await touch('touchMove', left, { id: 2, x: 200, y: 300 });
    await expect
      .poll(() => game.step().then(async () => (await game.get('camera', Transform)).qy))
      .toBeGreaterThan(0.1);
    await game.step(20);
    expect((await game.get('hero', Transform)).x).toBeGreaterThan(1);
    expect(differingShare(before, await screenshotPixels(page.locator('canvas')))).toBeGreaterThan(0.3);

    await button(page, 'Blast').tap();
    await game.stepUntil(async () => (await game.read('outpost.status')).charge < 1, 60);

    await test.step('a finger on Rewind takes back a defeat, and finds the buttons where they were', async () => {
      const places = () => Promise.all(['Blast', 'Jump', 'Rewind'].map((name) => button(page, name).boundingBox()));
      await touch('touchEnd');
      const inPlay = await places();
      await game.dispatch('engine.replaceMode', { id: 'ended', props: { won: false, kills: 0, seconds: 0 } });
      await button(page, 'Blast').waitFor({ state: 'detached' });
      const rewind = await button(page, 'Rewind').boundingBox();
      await touch('touchStart', { id: 3, x: rewind.x + 30, y: rewind.y + 30 });
      await expect.poll(() => game.read('mode')).toBe('fighting');
      await touch('touchEnd');
      await expect.poll(() => game.read('playState')).toBe('playing');
      expect(await places()).toEqual(inPlay);
    });
  });
});

test(
  'a whole siege that is won in Node, and one that is lost there, replay in Chromium',
  unseenRelease,
  async ({ page }) => {
    test.setTimeout(1_800_000);
    const { recordSiege } = await bundleForNode('tests/record-siege.ts');
    await page.goto('/outpost/');
    const game = locateEngine(page, { timeout: 1_200_000 });
    await game.releaseClock();

    for (const won of [true, false]) {
      const { result, replay } = await recordSiege(won);
      expect(result).toMatchObject({ won, wave: won ? 6 : 1 });
      const played = await game.evaluate(
        (engine, text) =>
          engine.replay(
            Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
            { speed: 16 },
          ),
        Buffer.from(replay).toString('base64'),
      );
      expect(played.divergence).toBeUndefined();
      expect([played.hash, played.ticks / 60 >= result.seconds - 1]).toEqual([played.recordedHash, true]);
    }
  },
);

import { Transform } from 'triptych-engine/shared';
import { test } from './support/file-server.ts';
import {
  differingShare,
  expect,
  locateEngine,
  plugInGamepad,
  screenshotPixels,
  unseenRelease,
} from './support/index.ts';

test.use({ viewport: { width: 640, height: 400 }, deviceScaleFactor: 0.25, holdClock: true });

test('the tower falls to a click and stands again by the slider, and colliders show as wires', async ({ page }) => {
  await page.goto('/playground/');
  const game = locateEngine(page);
  const down = async () => (await game.read('playground.tower')).down;
  async function look() {
    await game.ready();
    await page.locator('.playground').evaluate((hud) => (hud.style.opacity = '0'));
    return screenshotPixels(page.locator('canvas'));
  }
  await game.step(30);
  await expect.poll(async () => (await game.read('engine.rewind')).available).toBeGreaterThan(0);
  // Going nowhere keeps this very moment.
  await game.dispatch('engine.rewind', 0);
  const standing = await look();

  await game.click('keystone');
  await game.stepUntil(async () => (await down()) > 30, 300, 60);
  expect(differingShare(standing, await look())).toBeGreaterThan(0.005);

  const { available } = await game.read('engine.rewind');
  await page.getByRole('slider').fill(String(Math.round(available - 0.5)));
  await expect(page.locator('.score')).toContainText('0 of 88 down');
  await expect(page.getByRole('button', { name: 'Play on' })).toBeVisible();
  expect(differingShare(standing, await look())).toBeLessThan(0.001);

  await test.step('a gamepad plays on, and walks', async () => {
    const pad = await plugInGamepad(page);
    await pad.press('start');
    await pad.set({ axes: [-1, 0, 0, 0] });
    await game.step(10);
    expect((await game.get('hero', Transform)).x).toBeLessThan(-7);
  });

  await test.step("the inspector's switch draws the colliders, also after a rewind", async () => {
    const greenPixels = async () => {
      const { data } = await look();
      return data.filter(
        (red, at) =>
          at % 4 === 0 && data[at + 1] > 200 && data[at + 1] > red + 100 && data[at + 1] > data[at + 2] + 100,
      ).length;
    };
    await page.keyboard.press('Backquote');
    await expect(page.getByLabel('Colliders')).toBeVisible();
    expect(await greenPixels()).toBe(0);
    await page.getByLabel('Colliders').check();
    await game.dispatch('engine.rewind', 10);
    await expect.poll(greenPixels).toBeGreaterThan(50);
  });
});

test(
  'the hub fetches Rapier only for a scene with physics, with progress, and again after a failure',
  unseenRelease,
  async ({ page, context, files }) => {
    const responses = [];
    context.on('response', (response) => responses.push(response));
    /** Its WebAssembly, and whichever script holds its bindings. */
    async function rapierFiles() {
      const isRapier = async (one) =>
        one.url().endsWith('.wasm') || (one.url().endsWith('.js') && (await one.text()).includes('rawphysicspipeline'));
      const found = await Promise.all(
        responses.map(async (one) => ((await isRapier(one)) ? one.url().split('.').at(-1) : [])),
      );
      return found.flat().toSorted();
    }
    await page.goto('/');
    const game = locateEngine(page);
    await game.dispatch('engine.loadScene', 'chess/board');
    await game.dispatch('hub.return');
    expect(await rapierFiles()).toEqual([]);

    await context.route('**/*.wasm', (route) => route.abort(), { times: 1 });
    const failure = await game.dispatch('engine.loadScene', 'playground/islands').catch((error) => error);
    expect(failure.message).toMatch(/rapier_wasm3d_bg.*\.wasm/);
    expect(await game.evaluate((engine) => engine.scenes.current)).toBe('hub/home');

    let finish;
    await context.route('**/assets/*.wasm', async (route) => {
      const bytes = await (await route.fetch()).body();
      const location = files.add('rapier', (response) => {
        response.setHeader('Content-Length', bytes.length).write(bytes.subarray(0, bytes.length / 2));
        finish = () => response.end(bytes.subarray(bytes.length / 2));
      });
      await route.fulfill({ status: 307, headers: { location } });
    });
    await page.getByRole('button', { name: /^Playground/ }).press('Enter');
    // The scene's sounds are whole and Rapier is half there. Together they have 90% of the bar.
    await expect.poll(() => page.getByRole('progressbar').evaluate((bar) => bar.value)).toBeCloseTo(0.75 * 0.9, 1);
    finish();
    await expect(page.getByText('0 of 88 down')).toBeVisible();
    expect(await rapierFiles()).toEqual(['js', 'wasm']);
  },
);

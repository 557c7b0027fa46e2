import { createRandomNavMesh } from '../tooling/test-support/random-navmesh.ts';
import { loadReplay } from '../tooling/testing/index.ts';
import { expect, locateEngine, screenshotPixels, test } from './support/index.ts';

test.use({ viewport: { width: 640, height: 400 }, deviceScaleFactor: 0.5, holdClock: true });

test('a level is baked and walked in a browser as in Node, and the inspector draws its mesh', async ({ page }) => {
  await page.goto('/fixtures/navmesh/');
  const game = locateEngine(page);
  await game.evaluate(async (engine) => {
    globalThis.recording = engine.record();
    await engine.scenes.load('demo/level');
  });
  await game.step(120);
  const file = await game.evaluate(async () => [...(await globalThis.recording.stop())]);
  const replay = await loadReplay(Uint8Array.from(file), [createRandomNavMesh(1)]);
  expect(replay.play()).toMatchObject({ ticks: 120, divergence: undefined });
  replay.dispose();

  async function cyanPixels() {
    await game.ready();
    const { data } = await screenshotPixels(page.locator('canvas').first());
    return data.filter((red, at) => at % 4 === 0 && red < 80 && data[at + 1] > 210 && data[at + 2] > 240).length;
  }
  await page.evaluate(() => globalThis.inspect());
  const before = await cyanPixels();
  await page.getByLabel('Mesh', { exact: true }).check();
  await expect.poll(cyanPixels).toBeGreaterThan(before + 50);
});

import type { Threads } from './fixtures/threads/contract.ts';
import { colorAt, expect, locateEngine, screenshotPixels, test } from './support/index.ts';
test.use({ viewport: { width: 192, height: 96 }, holdClock: true });
test('smoke', async ({ page }) => {
  await page.goto('/fixtures/threads/');
  await page.evaluate('void fixture.start()');
  const game = locateEngine<Threads>(page);
  expect(await game.read('tick')).toBe(0);
  await game.step(30);
  expect(await game.read('tick')).toBe(30);
  expect(colorAt(await screenshotPixels(page), 48, 60)).toEqual([0, 255, 0]);
  expect(await locateEngine(page.locator('#first')).pointOf('wall')).toEqual({ x: 48, y: 48 });
  await game.click('wall');
  expect(await game.evaluate((e, a) => e.transport + a, '!')).toBe('shared!');
  await expect(game.dispatch('throwCoded')).rejects.toMatchObject({ code: 'NO_GOLD' });
});

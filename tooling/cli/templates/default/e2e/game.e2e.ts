import { expect, locateEngine, test } from 'triptych-engine/playwright';
import type { GemRush } from '../src/contract.ts';

// The game ticks only when it is stepped, so a slow machine gets the same result.
test.use({ holdClock: true });

test('the keyboard moves the player, and the page counts the gem', async ({ page }) => {
  await page.goto('/');
  const game = locateEngine<GemRush>(page);
  await game.step();
  const gems = await game.read('gemsLeft');
  await expect(page.getByText(`Gems left: ${gems}`)).toBeVisible();

  await page.keyboard.down('d');
  await game.step(45);
  await expect(page.getByText(`Gems left: ${gems - 1}`)).toBeVisible();
});

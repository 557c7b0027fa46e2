import { expect, test } from './support/index.ts';

test("the README's game counts a coin that the player walks into", async ({ page }) => {
  await page.goto('/hello/');
  await expect(page.getByText('8 coins left')).toBeVisible();
  await page.keyboard.down('KeyD');
  await expect(page.getByText('7 coins left')).toBeVisible();
});

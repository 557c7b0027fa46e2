import { expect, locateEngine, plugInGamepad, test } from 'triptych-engine/playwright';
import { Transform } from 'triptych-engine/shared';
import type { Cove } from '../src/contract.ts';

// The game ticks only when it is stepped, so a slow machine gets the same result.
test.use({ holdClock: true });

test('the keyboard runs to a coin and jumps, and a gamepad starts again from the menu', async ({ page }) => {
  await page.goto('/');
  const game = locateEngine<Cove>(page);
  await game.step();
  await expect(page.getByText('0 of 6 coins')).toBeVisible();

  await page.keyboard.down('w');
  await game.step(55);
  await page.keyboard.up('w');
  await expect(page.getByText('1 of 6 coins')).toBeVisible();

  await page.keyboard.press('Space');
  await game.step(20);
  expect((await game.get('hero', Transform))?.y).toBeGreaterThan(1);

  const pad = await plugInGamepad(page);
  await pad.press('start');
  await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused();
  await pad.press('dpadDown');
  await pad.press('a');
  await expect(page.getByText('0 of 6 coins')).toBeVisible();
});

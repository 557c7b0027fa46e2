// #region test
import { expect, locateEngine, plugInGamepad, test } from 'triptych-engine/playwright';

test('a gamepad reaches the controls', async ({ page }) => {
  await page.goto('/');
  await locateEngine(page).dispatch('engine.pushScene', { id: 'demo/menu', pause: true });
  const pad = await plugInGamepad(page);
  await pad.press('dpadDown');
  await expect(page.getByRole('button', { name: 'Controls' })).toBeFocused();
});
// #endregion test

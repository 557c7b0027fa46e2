// #region test
import { expect, locateEngine, test } from 'triptych-engine/playwright';
import { Transform } from 'triptych-engine/shared';
import type { Demo } from './contract.ts';

test.use({ holdClock: true });

test('the boat goes five metres in a second', async ({ page }) => {
  await page.goto('/');
  const game = locateEngine<Demo>(page);
  await game.dispatch('engine.loadScene', { id: 'demo/level', params: { buoys: 3 } });
  await game.click('boat');
  await page.keyboard.down('KeyD');
  await game.step(60);
  expect((await game.get('boat', Transform))?.x).toBeCloseTo(5, 0);
});
// #endregion test

// #region errors
test('a missing model is reported', async ({ page, expectError }) => {
  expectError('ASSET_FAILED');
  expectError(/status of 404.*ship\.glb/);
  await page.context().route('**/ship.glb', (route) => route.fulfill({ status: 404 }));
  await page.goto('/');
  await expect(locateEngine(page).ready()).rejects.toMatchObject({ code: 'ASSET_FAILED' });
});
// #endregion errors

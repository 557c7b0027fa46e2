import { expect, locateEngine, test, unseen } from './support/index.ts';

test.beforeEach(async ({ page }) => {
  await page.goto('/fixtures/bindings/');
  await locateEngine(page).ready();
});

test('markup that a player types shows as text, and an idle scene then does nothing', unseen, async ({ page }) => {
  const markup = '<img src="data:," onerror="window.ran = true">';
  await page.getByLabel('Name').fill(markup);
  await page.getByLabel('Name').press('Enter');
  await expect(page.locator('output')).toHaveText(`Hello ${markup}`);
  await expect(page.locator('li')).toHaveText(['Ada', 'Grace']);

  const idle = await page.evaluate(async () => {
    const { projections } = probe;
    const until = engine.time.elapsed + 0.5;
    let mutations = 0;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => (mutations += records.length)).observe(document, everything);
    while (engine.time.elapsed < until) await new Promise(requestAnimationFrame);
    return { mutations, projections: probe.projections - projections, images: document.images.length, ran: window.ran };
  });
  expect(idle).toEqual({ mutations: 0, projections: 0, images: 0, ran: undefined });
});

test(
  'a button ignores presses while its action is pending, and while an overlay covers it',
  unseen,
  async ({ page }) => {
    const button = page.locator('[data-action=buy]');
    await button.dblclick();
    await expect(button).toHaveText('Bought 1');
    await page.evaluate(() => (probe.finishPurchase(), engine.scenes.push('ui/menu')));
    await button.click({ force: true });
    await page.getByRole('button', { name: 'Close' }).click();
    await expect(page.getByRole('button', { name: 'Close' })).toHaveCount(0);
    await expect(button).toHaveText('Bought 1');
    await button.click();
    await expect(button).toHaveText('Bought 2');
  },
);

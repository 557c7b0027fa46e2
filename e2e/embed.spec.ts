import { expect, locateEngine, test, unseen } from './support/index.ts';

test.use({ viewport: { width: 320, height: 300 } });

test(
  'the product page fits a phone, keeps its search box, and runs its games on either side',
  unseen,
  async ({ page }) => {
    await page.goto('/embed/?count=500');
    const [tide, comet] = ['Tide', 'Comet'].map((name) => page.getByRole('article', { name }));
    const workers = () => page.workers().length;
    // A click would wait for two still frames, and frames are slow here.
    const press = (control) => control.dispatchEvent('click');
    await expect(page.locator('.score')).toHaveText(['Rings 0', 'Alight 0']);
    expect(workers()).toBe(4);
    // Whatever fonts a machine has, this is among the widest.
    await page.addStyleTag({ content: ':root { font-family: monospace }' });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

    await press(comet.getByRole('button', { name: 'Unmount' }));
    await expect.poll(workers).toBe(2);
    await tide.evaluate((cabinet) => cabinet.scrollIntoView());
    await expect(tide.locator('.score')).toHaveText(/Rings [1-9]/);
    expect(await locateEngine(tide).evaluate((engine) => engine.stats())).toMatchObject({ drawCalls: 3 });

    await page.getByRole('searchbox').focus();
    await page.keyboard.type('warm');
    await expect(page.getByRole('search').getByRole('link')).toHaveText([/^Light/]);

    await press(page.getByRole('radio', { name: 'The main thread' }));
    await expect.poll(workers).toBe(0);
    await expect(tide.locator('canvas')).toHaveCount(1);
    await press(comet.getByRole('button', { name: 'Mount' }));
    await expect(comet.locator('.score')).toHaveText(/Alight [1-9]/);
    await expect(page.locator('.chart')).toContainText(/Main thread busy \d+\.\d ms/);
    expect(workers()).toBe(0);
  },
);

import { expect, test, unseen } from './support/index.ts';

const message = (page) => page.getByRole('alert').filter({ hasText: 'The game could not start.' });

test('every game tells the player when it cannot start', unseen, async ({ page, expectError }) => {
  expectError(/Failed to load resource|worker/);
  await page.route('**/sim.worker-*.js', (route) => route.abort());
  for (const game of ['', 'chess/', 'hello/', 'outpost/', 'playground/', 'river/', 'space-console/', 'swarm/']) {
    await page.goto(`/${game}`);
    await expect(message(page), game).toContainText('reload the page');
    await expect(message(page), game).toBeInViewport({ ratio: 1 });
  }
});

test.describe('a failed start', unseen, () => {
  test.beforeEach(async ({ page, expectError }) => {
    expectError(/tickRate/);
    await page.goto('/fixtures/threads/');
    await page.waitForFunction(() => 'fixture' in window);
  });

  /** Runs a program whose failure goes unhandled in the end, and waits for that. */
  const run = (page, program) => Promise.all([page.waitForEvent('pageerror'), page.evaluate(program)]);

  test('shows a message until the next try', async ({ page }) => {
    await run(page, () => void fixture.start({ tickRate: '<b>' }));
    await expect(message(page)).toContainText('not "<b>"');
    await page.evaluate(() => fixture.start().then(() => {}));
    await expect(message(page)).toHaveCount(0);
  });

  test('adds nothing for a program that handles it, or asks for nothing', async ({ page }) => {
    await page.evaluate(() => fixture.start({ tickRate: 0 }).catch(() => {}));
    await run(page, () => void fixture.start({ tickRate: 0, failureComponent: false }));
    await run(page, () => {
      void fixture.start({ tickRate: 0 }).catch((error) => {
        document.body.append('Sorry.');
        throw error;
      });
    });
    expect(await page.locator('#first').innerHTML()).toBe('');
  });

  test("shows the game's own component", async ({ page }) => {
    await run(page, () => {
      void fixture.start({ tickRate: 0, failureComponent: (root, { error }) => root.append(`Oh: ${error.code}`) });
    });
    await expect(page.locator('#first')).toHaveText('Oh: BAD_ARGUMENT');
  });
});

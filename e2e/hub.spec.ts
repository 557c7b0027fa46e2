import { expect, locateEngine, test, unseen } from './support/index.ts';
import { isInSight, stallPicture } from './support/stall-picture.ts';

test.use({ viewport: { width: 480, height: 300 }, deviceScaleFactor: 0.5, holdClock: true });

const card = (page, title) => page.getByRole('button', { name: new RegExp(`^${title}`) });
const back = (page) => page.getByRole('button', { name: 'Back' });

/** The games whose Managers are running, told by a read source that one of them registers. */
const running = (page) =>
  locateEngine(page).evaluate((engine) =>
    Object.entries({ chess: 'chess.clocks.w', swarm: 'swarm.transport' }).flatMap(([game, source]) => {
      try {
        return engine.read(source) ? [game] : [];
      } catch {
        return [];
      }
    }),
  );

async function open(page, url) {
  await page.goto(url);
  await locateEngine(page).ready();
}

test(
  'a click on the canvas opens one game and nothing of another, and either Back returns',
  unseen,
  async ({ page }) => {
    await open(page, '/');
    await expect(back(page)).toBeHidden();
    expect(await running(page)).toEqual([]);

    const { x, y, width, height } = await card(page, 'Chess').boundingBox();
    await page.locator('canvas').click({ position: { x: x + width / 5, y: y + height / 2 } });
    await expect(page.getByRole('status')).toHaveText('Your move');
    await expect(page).toHaveURL('/?scene=chess/board');
    expect(await running(page)).toEqual(['chess']);

    await back(page).click();
    await expect(page).toHaveURL('/');
    await expect(back(page)).toBeHidden();

    await card(page, 'Swarm').press('Enter');
    await expect(page).toHaveURL('/?scene=swarm/flock');
    expect(await running(page)).toEqual(['swarm']);

    await page.goBack();
    await expect(card(page, 'Chess')).toBeVisible();
    expect(await running(page)).toEqual([]);
  },
);

test('a deep link opens its game, and leaving that paused does not freeze the hub', unseen, async ({ page }) => {
  await open(page, '/?scene=chess/board');
  expect(await running(page)).toEqual(['chess']);
  await expect(back(page)).toBeHidden();

  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByRole('dialog', { name: 'Paused' })).toBeVisible();
  await page.getByRole('button', { name: 'All games' }).click();
  await expect(card(page, 'Swarm')).toBeVisible();
  await expect.poll(() => locateEngine(page).read('playState')).toBe('playing');
});

test("a docked inspector moves the hub's buttons aside with the game", unseen, async ({ page }) => {
  await page.setViewportSize({ width: 600, height: 300 });
  await open(page, '/?scene=chess/board&inspect');
  await page.getByRole('button', { name: 'Dock left' }).click();
  const { x } = await page.getByRole('button', { name: 'All games' }).boundingBox();
  expect(x).toBeGreaterThan(300);
});

test('the last button that was clicked does not outlive its game', unseen, async ({ page }) => {
  await open(page, '/?scene=chess/board');
  const button = await page.evaluateHandle(() => new WeakRef(document.querySelector('[data-action="chess.flip"]')));
  await page.getByRole('button', { name: 'Flip' }).click();
  await locateEngine(page).dispatch('engine.loadScene', { id: 'hub/home' });
  await expect(async () => {
    await page.requestGC();
    expect(await button.evaluate((ref) => ref.deref()?.outerHTML)).toBeUndefined();
  }).toPass({ timeout: 30_000 });
});

test("a game's HTML takes the place of the hub's only when its picture is there", unseen, async ({ page }) => {
  await open(page, '/');
  const resume = await stallPicture(page);
  const inSight = (text) => isInSight(page.getByText(text));

  await card(page, 'Chess').press('Enter');
  await expect(page).toHaveURL('/?scene=chess/board');
  expect([await inSight('Firefly River'), await inSight('Flip')]).toEqual([true, false]);
  await expect(card(page, 'Chess')).toHaveCount(0);

  await resume();
  await expect(page.getByText('Firefly River')).toHaveCount(0);
  expect(await inSight('Flip')).toBe(true);
});

test('the cards stack when the picture turns upright, and their text stays inside them', unseen, async ({ page }) => {
  await open(page, '/');
  expect(await locateEngine(page).read('isPortrait')).toBe(false);
  await page.setViewportSize({ width: 240, height: 420 });
  await expect.poll(() => locateEngine(page).read('isPortrait')).toBe(true);
  await expect(async () => {
    const [first, second] = [await card(page, 'Chess').boundingBox(), await card(page, 'Swarm').boundingBox()];
    expect(second.y).toBeGreaterThan(first.y + first.height);
  }).toPass();

  const overflowing = (texts) =>
    texts.filter((text) => [...text.children].some((line) => line.offsetTop + line.offsetHeight > text.offsetHeight))
      .length;
  for (const [width, height] of [
    [440, 500],
    [660, 400],
  ]) {
    await page.setViewportSize({ width, height });
    const columns = (buttons) => new Set(buttons.map(({ offsetLeft }) => offsetLeft)).size;
    await expect.poll(() => page.locator('.stage button').evaluateAll(columns)).toBe(width > height ? 3 : 1);
    expect(await page.locator('.text').evaluateAll(overflowing), `at ${width}×${height}`).toBe(0);
  }
});

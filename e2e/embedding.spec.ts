import type { Page } from '@playwright/test';
import { colorAt, decodePixels, expect, locateEngine, screenshotPixels, test } from './support/index.ts';

test.use({ viewport: { width: 240, height: 160 } });
test.beforeEach(({ page }) => page.goto('/fixtures/embedding/'));

async function mountIn(page: Page, id: string, options = {}) {
  await page.evaluate((args) => mount(...args).then(() => {}), [id, options] as const);
  return locateEngine(page.locator(`#${id}`));
}

const scrollTo = (page: Page, top: number) => page.evaluate((y) => window.scrollTo(0, y), top);
const scrolled = (page: Page) => page.evaluate(() => scrollY);

/** All that a script can leave behind on a page, outside the containers. Functions and objects count by identity. */
function watchPage() {
  const ids = new Map<unknown, number>();
  const idOf = (value: unknown) => ids.get(value) ?? ids.set(value, ids.size).size - 1;
  const membersOf = (name: string, owner: object) =>
    Reflect.ownKeys(owner).map((key) => {
      const { value, get } = Object.getOwnPropertyDescriptor(owner, key)!;
      return `${name}.${String(key)} ${idOf(value ?? get)}`;
    });
  const classes = [Object, Array, Promise, Symbol, EventTarget, Node, Element, Document, History, Worker];

  return async () => {
    const copy = document.documentElement.cloneNode(true) as HTMLElement;
    // The links are the bundler's, for code that it loads on demand.
    for (const element of copy.querySelectorAll('.slot > *, link[rel=modulepreload]')) element.remove();
    return {
      members: [
        ...Object.entries({ window, document, navigator, history, console, Math }).flatMap((it) => membersOf(...it)),
        ...classes.flatMap((type) => [...membersOf(type.name, type), ...membersOf(type.name, type.prototype)]),
      ],
      handlers: Object.keys(window).filter((key) => key.startsWith('on') && (window[key] ?? document[key])),
      html: copy.outerHTML,
      rules: [...document.styleSheets, ...document.adoptedStyleSheets].map(({ cssRules }) => cssRules.length),
      place: [location.href, history.length, history.state, history.scrollRestoration, scrollX, scrollY],
      size: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
      focus: document.activeElement!.localName,
      stored: [localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()],
    };
  };
}

test('two engines of one game keep to themselves, and change nothing outside their containers', async ({ page }) => {
  await page.getByLabel('Search').focus();
  const watch = await page.evaluateHandle(watchPage);
  const look = () => watch.evaluate((take) => take());
  const before = await look();

  const [a, b] = await Promise.all([mountIn(page, 'a'), mountIn(page, 'b')]);
  await a.evaluate((engine) => engine.navigation.loadScene('guest/room'));
  await a.dispatch('guest.pay');
  await a.dispatch('guest.pay');
  await b.dispatch('guest.pay');
  await expect(page.getByRole('button')).toHaveText(['2 coins', '1 coins']);
  await expect.poll(() => Promise.all([a.read('coinsInWorld'), b.read('coinsInWorld')])).toEqual([2, 1]);
  expect(await look()).toEqual(before);

  await page.keyboard.type('a b');
  await expect(page.getByLabel('Search')).toHaveValue('a b');
  await a.evaluate((engine) => engine.dispose());
  await b.step(6);
  expect(await b.read('jumps')).toBe(0);
  // Playwright would hide the caret with a style of its own.
  expect(colorAt(decodePixels(await page.screenshot({ caret: 'initial' })), 120, 33)).toEqual([255, 0, 0]);

  await b.evaluate((engine) => engine.dispose());
  await expect(page.locator('.slot > *')).toHaveCount(0);
  expect(await look()).toEqual(before);
});

test('a banner that fills the window takes no keys until it is clicked, nor once it is scrolled away', async ({
  page,
}) => {
  await page.locator('#a').evaluate((slot) => slot.classList.add('banner'));
  const game = await mountIn(page, 'a');
  await expect(page.locator('#a :focus')).toHaveCount(0);

  await page.mouse.click(120, 100);
  await page.keyboard.press('Space');
  await expect.poll(() => game.read('jumps')).toBe(1);
  expect(await scrolled(page)).toBe(0);

  await scrollTo(page, 1000);
  await expect(async () => {
    await page.keyboard.press('Space');
    expect(await scrolled(page)).toBeGreaterThan(1000);
  }).toPass({ intervals: [50] });
});

test('a game that is off screen starts, sleeps and wakes, unless told to stay awake', async ({ page }) => {
  await scrollTo(page, 1000);
  const [sleeper, awake] = await Promise.all([mountIn(page, 'a'), mountIn(page, 'b', { sleepOffScreen: false })]);

  /** The sleeper's ticks and pictures, while the other game takes 20 ticks. */
  async function work() {
    const totals = () => sleeper.evaluate((engine) => engine.stats());
    const [before, from] = [await totals(), await awake.read('tick')];
    await expect.poll(() => awake.read('tick'), { intervals: [50] }).toBeGreaterThan(from + 20);
    const after = await totals();
    return { ticks: after.ticks > before.ticks, draws: after.frames > before.frames };
  }

  await expect.poll(work).toEqual({ ticks: false, draws: false });
  await sleeper.dispatch('guest.pay');
  await expect(page.locator('#a button')).toHaveText('1 coins');

  await scrollTo(page, 0);
  await expect.poll(work).toEqual({ ticks: true, draws: true });
  await expect.poll(async () => colorAt(await screenshotPixels(page), 40, 33)).toEqual([255, 0, 0]);
  await page.locator('#a').evaluate((slot) => (slot.hidden = true));
  await expect.poll(work).toEqual({ ticks: false, draws: false });
});

test('`alpha` shows the page behind a game, and `maxFrameRate` thins its pictures but not its ticks', async ({
  page,
  expectError,
}) => {
  const [game, plain] = await Promise.all([mountIn(page, 'a', { alpha: true, maxFrameRate: 2 }), mountIn(page, 'b')]);
  await Promise.all([game.ready(), plain.ready()]);
  const pixels = await screenshotPixels(page);
  expect([colorAt(pixels, 4, 56), colorAt(pixels, 40, 33)]).toEqual([
    [0, 0, 255],
    [255, 0, 0],
  ]);
  expect(colorAt(pixels, 84, 56)).toEqual([0x16, 0x18, 0x1d]);

  await expect.poll(() => game.read('tick'), { intervals: [50] }).toBeGreaterThan(60);
  // A slow machine draws fewer, never more.
  const { frames, seconds } = await game.evaluate(async (engine) => ({
    ...(await engine.stats()),
    seconds: performance.now() / 1000,
  }));
  expect(frames).toBeLessThanOrEqual(seconds * 2 + 2);

  expectError('`maxFrameRate` must be');
  const refusal = await page.evaluate(() => mount('a', { maxFrameRate: 0 }).catch((error) => error.message));
  expect(refusal).toContain('`maxFrameRate` must be a number from 1');
});

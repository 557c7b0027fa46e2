import { expect, locateEngine, test, unseen } from './support/index.ts';

async function open(page, query = '') {
  await page.goto(`/fixtures/navigation/${query}`);
  await locateEngine(page).ready();
}

/** Waits until the URL, the stack and `canGoBack` all stand as given, with no load in flight. */
function expectAt(page, search, stack, canGoBack) {
  const look = () =>
    window.engine && [
      decodeURIComponent(location.search),
      engine.scenes.stack,
      engine.read('canGoBack'),
      engine.scenes.isLoading,
    ];
  return expect.poll(() => page.evaluate(look)).toEqual([search, stack, canGoBack, false]);
}

const visit = (page, id, params) =>
  page.evaluate(([id, params]) => engine.navigation.loadScene(id, { params }), [id, params]);
const expectAtStart = (page) => expectAt(page, '', ['nav/a'], false);
const expectAtB = (page, ...overlays) => expectAt(page, '?scene=nav/b', ['nav/b', ...overlays], true);

test(
  'the URL, the scene and canGoBack agree through Back and Forward, also during a load',
  unseen,
  async ({ page }) => {
    await open(page);
    await visit(page, 'nav/b');
    await page.evaluate(() => engine.scenes.push('nav/menu'));
    await expectAtB(page, 'nav/menu');
    await page.goBack();
    await expectAtB(page);

    await page.evaluate(() => ((nav.held = 'nav/map'), void engine.navigation.loadScene('nav/map')));
    await page.goBack();
    await expectAtStart(page);
    await page.evaluate(() => nav.release());
    await page.goForward();
    await expectAtB(page);

    await page.evaluate(() => (nav.held = 'nav/a'));
    await page.goBack();
    await page.waitForFunction(() => engine.scenes.isLoading);
    await page.goForward();
    await expectAtB(page);
    await page.evaluate(() => ((nav.held = ''), nav.release()));

    await page.evaluate(() => engine.navigation.back());
    await expectAtStart(page);
    await page.goForward();
    await expectAtB(page);
  },
);

test(
  'Back closes overlays without reloading the scene, stays put if it fails, and passes over anchors',
  unseen,
  async ({ page, expectError }) => {
    expectError('SCENE_FAILED');
    await open(page);
    await visit(page, 'nav/b');
    await page.evaluate(async () => {
      await Promise.all([engine.scenes.push('nav/menu'), engine.scenes.push('nav/map')]);
      addEventListener('popstate', () => history.back(), { once: true });
      history.back();
    });
    await expectAtB(page);
    expect(await page.evaluate(() => nav.setups)).toEqual(['nav/a', 'nav/b', 'nav/menu', 'nav/map']);

    await page.evaluate(() => (nav.broken = 'nav/a'));
    await page.goBack();
    await expect.poll(() => page.evaluate(() => nav.errors)).toEqual(['SCENE_FAILED']);
    await expectAtB(page);

    await page.evaluate(() => ((nav.broken = ''), (location.hash = 'rules')));
    await visit(page, 'nav/map');
    await page.goBack();
    await expectAtB(page);
    await page.evaluate(() => engine.navigation.back());
    await expectAtStart(page);
  },
);

test('a link opens its scene with its params, and a reload keeps the history', unseen, async ({ page }) => {
  const link = '?theme=dark&scene=nav/b&scene-params={"level":2}';
  await open(page, link);
  await expectAt(page, link, ['nav/b'], false);
  expect(await page.evaluate(() => nav.setups)).toEqual([{ level: 2 }]);

  await visit(page, 'nav/map');
  await page.evaluate(() => engine.scenes.push('nav/menu'));
  await page.reload();
  await expectAt(page, '?theme=dark&scene=nav/map', ['nav/map'], true);
  await page.waitForFunction(() => navigation.canGoForward);
  await page.goBack();
  await expectAt(page, link, ['nav/b'], false);
  expect(await page.evaluate(() => nav.setups)).toEqual(['nav/map', { level: 2 }]);
});

test('a stale link starts the game as usual', unseen, async ({ page, expectError }) => {
  expectError(/SCENE_FAILED|UNKNOWN_SCENE/);
  await open(page, '?scene=nav/renamed');
  await expectAtStart(page);
  await open(page, '?scene=nav/gone&scene-params={"cut');
  await expectAtStart(page);
  expect(await page.evaluate(() => nav.errors)).toEqual(['SCENE_FAILED']);
});

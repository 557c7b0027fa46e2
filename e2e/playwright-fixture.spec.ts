import type { Page } from '@playwright/test';
import { Transform } from '../shared/components/spatial.ts';
import type { Drawing } from './fixtures/drawing/contract.ts';
import type { Threads } from './fixtures/threads/contract.ts';
import { camera, patchOf, square, viewport } from './support/drawing-page.ts';
import { expect, locateEngine, screenshotPixels, test as base, unseen } from './support/index.ts';

/** Adds `expectToFail`: the test passes only if the fixture fails it, with all of these in its message. */
const test = base.extend<{ expectToFail: (...texts: string[]) => void }>({
  expectToFail: [
    // Being automatic, it is set up before the context, and so sees what that does when it is torn down.
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, info) => {
      const wanted: string[] = [];
      await use((...texts) => void wanted.push('errors in the page, its workers or its engines', ...texts));
      if (wanted.length === 0) return;
      expect(info.errors).toHaveLength(1);
      for (const text of wanted) expect(info.errors[0].message).toContain(text);
      info.expectedStatus = 'failed';
    },
    { auto: true },
  ],
});

test.use({ viewport, holdClock: true });

const red = 0xff0000;

async function startWall(page: Page) {
  await page.goto('/fixtures/threads/');
  await page.evaluate('void fixture.start()');
  const game = locateEngine<Threads>(page);
  await game.ready();
  return game;
}

test('ticks are exact from 0, and a screenshot shows the last', async ({ page }) => {
  await page.goto('/fixtures/drawing/');
  await page.evaluate(() => void drawing.start());
  const game = locateEngine<Drawing>(page);
  const ship = { Name: 'ship', ...square(-4, 0, red), Velocity: { x: 6 } };
  await game.dispatch('engine.loadScene', { id: 'drawing/scene', params: { things: [camera, ship] } });
  expect(await game.read('tick')).toBe(0);

  // A tick moves it two pixels.
  let tick = 0;
  for (const count of [0, 1, 1, 30, 1, 7]) {
    await game.step(count);
    tick += count;
    expect(patchOf(await screenshotPixels(page), red)).toMatchObject({ left: 30 + tick * 2, count: 400 });
    expect(await game.read('tick')).toBe(tick);
  }

  await game.stepUntil(async () => (await game.get('ship', Transform))!.x > 0.95);
  expect(await game.read('tick')).toBe(50);
  await expect(game.stepUntil(() => false, 10, 5)).rejects.toThrow('did not happen in 10 ticks');
  await expect(game.step(-1)).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
  await game.dispatch('engine.pause');
  await game.step(5);
  expect(await game.read('tick')).toBe(60);

  await game.dispatch('engine.play');
  await game.releaseClock();
  await expect.poll(() => game.read('tick')).toBeGreaterThan(60);
});

test('an entity is found and clicked, in a frame that has to be scrolled to', unseen, async ({ page }) => {
  await page.goto('/fixtures/threads/');
  await page.evaluate(() => {
    const style = 'position:absolute;left:20px;top:300px;width:240px;height:160px;border:0';
    document.body.innerHTML = `<iframe src="../drawing/" style="${style}" onload="contentWindow.drawing.start()"></iframe>`;
  });
  const game = locateEngine<Drawing>(page.frameLocator('iframe').locator('#game'));
  const things = [
    camera,
    { Name: 'ship', ...square(2, 1, red), Pickable: { action: 'pick' } },
    { Name: 'hidden', ...square(0, 0, red), Hidden: {} },
    { Name: 'aside', ...square(50, 0, red) },
    { Name: 'behind', Transform: { z: 20 } },
  ];
  await game.dispatch('engine.loadScene', { id: 'drawing/scene', params: { things } });
  const ship = (await game.evaluate((engine, name) => engine.world.find(name), 'ship'))!;
  for (const entity of ['ship', ship]) {
    expect(await game.pointOf(entity)).toEqual({ x: expect.closeTo(180), y: expect.closeTo(360) });
  }
  for (const name of ['hidden', 'aside', 'behind', 'no one']) expect(await game.pointOf(name), name).toBeNull();
  await expect(game.click('aside')).rejects.toThrow('Cannot click entity "aside"');

  await game.click('ship');
  await expect.poll(() => game.evaluate(() => drawing.picks)).toMatchObject([{ entity: ship }]);
});

test('a step passes by an engine with no scene', unseen, async ({ page }) => {
  await page.goto('/fixtures/threads/');
  await page.evaluate('void fixture.start({ initialScene: undefined })');
  const game = locateEngine(page);
  await game.step(3);
  expect(await game.evaluate((engine) => engine.stats())).toMatchObject({ ticks: 0 });
});

test('each of two engines is chosen by its container, and found again after a reload', unseen, async ({ page }) => {
  const any = await startWall(page);
  await page.evaluate("void fixture.start({ container: document.querySelector('#second') })");
  const [first, second] = ['#first', '#second'].map((id) => locateEngine<Threads>(page.locator(id)));
  await first.step(3);
  await second.step(5);
  expect([await first.read('tick'), await second.read('tick')]).toEqual([3, 5]);
  await expect(any.read('tick')).rejects.toThrow('There are 2 engines here');
  await expect(first.dispatch('throwCoded')).rejects.toMatchObject({ code: 'NO_GOLD', thread: 'sim' });

  await page.evaluate(() => document.querySelector('#second')!.replaceChildren());
  const waiting = second.read('tick');
  await page.reload();
  await expect(locateEngine(page, { timeout: 1 }).ready()).rejects.toThrow('No engine was made here');
  await page.evaluate("void fixture.start({ container: document.querySelector('#second') })");
  expect(await waiting).toBe(0);
});

// The page has a listener for all that its engine reports, so none of it reaches the console.
test.describe('a test fails on an error', unseen, () => {
  test('on the main thread', async ({ page, expectToFail }) => {
    expectToFail('CALLBACK_FAILED on main: Bang');
    const game = await startWall(page);
    await game.evaluate((engine) => {
      engine.onPlayStateChange(() => {
        throw new Error('Bang');
      });
      engine.pause();
    });
  });

  test('in the sim', async ({ page, expectToFail }) => {
    expectToFail('SYSTEM_FAILED on sim: In System');
    const game = await startWall(page);
    await game.dispatch('sabotage', 'throw');
    await expect(game.step()).rejects.toMatchObject({ code: 'SYSTEM_FAILED', source: { name: 'saboteur' } });
  });

  test('in the render worker', async ({ page, expectToFail }) => {
    expectToFail('CALLBACK_FAILED on render: Bang');
    await startWall(page);
    const worker = page.workers().find((one) => one.url().includes('default.worker'))!;
    await worker.evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener('unhandledrejection', () => resolve(0));
          setTimeout(() => void Promise.reject(new Error('Bang')));
        }),
    );
  });

  test('during start-up, that the page catches', async ({ page, expectToFail }) => {
    expectToFail('UNKNOWN_SCENE on main', 'PLUGIN_MISSING on main', 'DUPLICATE_NAME on main', 'BAD_ARGUMENT on main');
    await page.goto('/fixtures/threads/');
    for (const [options, code, scope] of [
      ["initialScene: 'threads/none'", 'UNKNOWN_SCENE', page],
      ['sim: () => new ComlinkWorker()', 'PLUGIN_MISSING', page.locator('#first')],
      ['games: [fixture.game, fixture.game]', 'DUPLICATE_NAME', page],
      ['container: null', 'BAD_ARGUMENT', page],
    ] as const) {
      await page.evaluate(`fixture.start({ ${options} }).catch(() => {})`);
      await expect(locateEngine(scope).ready()).rejects.toMatchObject({ code });
    }
  });

  test('that the browser reports, unless it was declared', async ({ page, expectError, expectToFail }) => {
    expectToFail('logged', 'thrown on the page', 'thrown in a worker');
    expectError('declared');
    await page.goto('/fixtures/threads/');
    await page.evaluate(async () => {
      console.error('declared');
      console.error('logged');
      reportError(new Error('thrown on the page'));
      const worker = new Worker(URL.createObjectURL(new Blob(['throw new Error("thrown in a worker")'])));
      await new Promise((resolve) => worker.addEventListener('error', resolve));
    });
  });
});

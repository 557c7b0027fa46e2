import { readFile } from 'node:fs/promises';
import type { RiverContract } from '../games/river/contract.ts';
import { sim } from '../games/river/sim.ts';
import { Transform } from '../shared/components/spatial.ts';
import { openReplay } from '../tooling/testing/open-replay.ts';
import { differingShare, expect, locateEngine, release, screenshotPixels, test, unseen } from './support/index.ts';

test.use({ viewport: { width: 400, height: 300 }, deviceScaleFactor: 0.5, holdClock: true });

const river = (page) => locateEngine<RiverContract>(page);
const button = (page, name) => page.getByRole('button', { name });
const boat = (page) => river(page).get('boat', Transform);

const arriveAt = (page, place) =>
  expect
    .poll(() => river(page).evaluate(({ scenes }) => !scenes.isLoading && scenes.stack.join()), { intervals: [100] })
    .toBe(place);

/** Calls to the slots take turns, so this also waits for the saves that are under way. */
const savedBytes = (page) => river(page).evaluate(async ({ saves }) => (await saves.read('autosave'))?.toBase64());

async function paddle(page, key, ticks) {
  await page.keyboard.down(key);
  await river(page).step(ticks);
  await page.keyboard.up(key);
}

async function pause(page) {
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog', { name: 'Paused' })).toBeVisible();
}

/** Gives the site a small disk, and returns what leaves it with no room at all. */
async function limitDisk(page, origin) {
  const size = 2 ** 23;
  const browser = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) => browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  await setQuota(size);
  return async () => {
    await setQuota(1);
    // Chromium goes by the room that it last found, until a write is larger than that.
    await page.evaluate(async (length) => {
      const opening = indexedDB.open('filler');
      opening.onupgradeneeded = () => opening.result.createObjectStore('filler');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const change = opening.result.transaction('filler', 'readwrite');
      change.objectStore('filler').put(new Blob([new Uint8Array(length)]), 0);
      await new Promise((resolve) => (change.onabort = change.oncomplete = resolve));
    }, size + 1);
  };
}

test(
  'river continues after a reload, from the last save that the disk had room for',
  unseen,
  async ({ page, baseURL }) => {
    const fillDisk = await limitDisk(page, baseURL);
    await page.goto('/river/');
    await expect(button(page, 'Set off')).toBeVisible();
    expect(await savedBytes(page)).toBeUndefined();
    await expect(button(page, /Continue|New game/)).toHaveCount(0);
    await button(page, 'Set off').click();
    await arriveAt(page, 'river/marsh');
    await paddle(page, 'KeyD', 40);
    await pause(page);
    const [left, good] = [await boat(page), await savedBytes(page)];
    expect(left.x).toBeGreaterThan(0.5);

    await fillDisk();
    await button(page, 'Resume').click();
    await paddle(page, 'KeyD', 20);
    await expect(page.getByRole('alert')).toContainText('is full');
    const failure = await river(page).evaluate(({ saves }) => saves.save('autosave').catch(({ code }) => code));
    expect(failure).toBe('STORAGE_FULL');
    expect(await savedBytes(page)).toBe(good);

    await page.reload();
    await button(page, 'Continue').click();
    await arriveAt(page, 'river/marsh');
    expect(await boat(page)).toEqual(left);
  },
);

test("in the hub, chess resumes after a reload and after the browser's Back and Forward", unseen, async ({ page }) => {
  const moves = page.getByRole('listitem');
  const chess = locateEngine(page);
  await page.goto('/');
  await button(page, /^Chess/).press('Enter');
  // The board's UI shows before its load has ended, and autosave waits for that.
  await arriveAt(page, 'chess/board');
  await chess.dispatch('chess.newGame', { opponent: 'friend' });
  for (const square of ['e2', 'e4', 'c7', 'c5']) await chess.dispatch('chess.clickSquare', square);
  expect(await savedBytes(page)).toBeDefined();

  await page.reload();
  await expect(moves).toHaveText(['1. e4 c5']);
  await page.goBack();
  await expect(button(page, /^Swarm/)).toBeVisible();
  await page.goForward();
  await expect(page).toHaveURL('/?scene=chess/board');
  await expect(moves).toHaveText(['1. e4 c5']);
});

test('a recording of river is downloaded, and replays in Node and in the browser', release, async ({ page }) => {
  await page.goto('/?scene=river/marsh');
  await river(page).step();
  const marsh = await screenshotPixels(page);
  await pause(page);
  await button(page, 'Record a replay').click();
  await arriveAt(page, 'river/marsh');
  await page.keyboard.down('KeyW');
  await river(page).stepUntil(async () => (await river(page).read('mode')) === 'racing', 3600, 20);
  await page.keyboard.up('KeyW');
  await paddle(page, 'KeyA', 200);
  await pause(page);
  const downloading = page.waitForEvent('download');
  await button(page, 'Stop and download').click();
  const path = await (await downloading).path();
  const file = await readFile(path);

  const replay = openReplay(file, [sim]);
  const inNode = replay.play();
  expect(inNode).toMatchObject({ divergence: undefined, hash: inNode.recordedHash });
  expect(inNode.ticks).toBeGreaterThan(300);
  expect(replay.world.mode).toBe('racing');
  expect(replay.world.get(replay.world.find('boat'), Transform)).toEqual(await boat(page));

  // From the forest, whose night cannot be taken for the marsh.
  await river(page).dispatch('engine.loadScene', 'river/forest');
  await river(page).step();
  const state = () => river(page).evaluate(async (engine) => (await engine.snapshot()).toBase64());
  const [forest, before] = [await screenshotPixels(page), await state()];
  await pause(page);
  await river(page).evaluate((engine) => {
    // Slowly enough for a screenshot on a busy machine.
    const { replay: play } = engine;
    engine.replay = (bytes, options) => play(bytes, { speed: 0.05, ...options });
  });
  await page.getByLabel('Watch a replay').setInputFiles(path);
  await expect(page.getByRole('dialog', { name: 'Paused' })).toBeHidden();
  async function placeShown() {
    const shown = await screenshotPixels(page);
    return differingShare(shown, marsh, 30) < differingShare(shown, forest, 30) ? 'marsh' : 'forest';
  }
  await expect.poll(placeShown).toBe('marsh');

  await page.keyboard.press('Escape');
  await expect(button(page, 'Pause')).toBeVisible();
  await expect.poll(placeShown).toBe('forest');
  expect(await state()).toBe(before);

  const inBrowser = await river(page).evaluate(
    (engine, text) => engine.replay(Uint8Array.fromBase64(text), { speed: 16 }),
    file.toString('base64'),
  );
  expect(inBrowser).toEqual(inNode);
});

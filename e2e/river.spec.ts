import { middleAt, waterways } from '../games/river/waterways.ts';
import { expect, screenshotPixels, test } from './support/index.ts';

test.use({ viewport: { width: 400, height: 300 } });
// Only there to end a hang: a slow machine may need several tries at the race.
test.describe.configure({ timeout: 360_000 });

const read = (page, name) => page.evaluate((source) => window.engine.read(source), name);

/** What main knows of the game, all from one frame. */
const look = (page) =>
  page.evaluate(() => {
    const { engine, Transform } = window;
    const { x, z } = engine.world.get(engine.world.find('boat'), Transform) ?? {};
    return { x, z, mode: engine.read('mode'), scene: engine.scenes.current };
  });

const untilMode = (page, mode) => expect.poll(() => read(page, 'mode'), { timeout: 60_000 }).toBe(mode);

async function open(page) {
  await page.goto('/river/');
  await page.waitForFunction(() => window.engine);
}

async function setOff(page, begin = () => page.keyboard.press('Enter')) {
  await open(page);
  await begin();
  await untilMode(page, 'explore');
}

/** Keeps to the middle of the river with A and D, until the race is over one way or the other. */
async function steerToResult(page) {
  let held;
  for (let now = await look(page); now.mode === 'racing'; now = await look(page)) {
    const gap = middleAt(waterways.reedRun, now.z - 6) - now.x;
    const wanted = gap > 1.5 ? 'KeyD' : gap < -1.5 ? 'KeyA' : undefined;
    if (wanted !== held && held) await page.keyboard.up(held);
    if (wanted !== held && wanted) await page.keyboard.down(wanted);
    held = wanted;
    await page.waitForFunction(
      (time) => {
        return window.engine.read('mode') !== 'racing' || window.engine.read('river.race').time > time;
      },
      (await read(page, 'river.race')).time + 0.05,
      { polling: 20 },
    );
  }
  if (held) await page.keyboard.up(held);
}

/** Whether the picture is mostly the marsh's warm green and teal, or the forest's blue. */
async function isNight(page) {
  const { data } = await screenshotPixels(page);
  let blueOverGreen = 0;
  for (let at = 0; at < data.length; at += 4) blueOverGreen += data[at + 2] - data[at + 1];
  return blueOverGreen / (data.length / 4) > 15;
}

test('keys play from the title to the unlocked forest', async ({ page }) => {
  await setOff(page);
  await expect(page.locator('.prompt')).toHaveText('E Talk to the heron');
  for (const words of ['lantern festival', 'Beat the clock', 'five lotuses']) {
    await page.keyboard.press('KeyE');
    await expect(page.getByRole('dialog', { name: 'Old Heron' })).toContainText(words);
  }
  await page.keyboard.press('KeyE');
  await untilMode(page, 'explore');
  expect(await isNight(page)).toBe(false);

  await page.keyboard.down('KeyW');
  await untilMode(page, 'racing');
  await page.keyboard.up('KeyW');
  await expect(page.getByRole('timer')).toBeVisible();

  // Nothing stops the boat and each retry allows more time, so steering that comes late still wins in the end.
  for (;;) {
    await page.keyboard.down('Space');
    await steerToResult(page);
    await page.keyboard.up('Space');
    if (await read(page, 'modeProps.won')) break;
    await page.keyboard.press('Enter');
    await untilMode(page, 'racing');
  }
  await expect(page.getByRole('heading', { name: 'Reed Run is yours!' })).toBeVisible();
  expect(await read(page, 'river.unlocked')).toEqual(['reedRun']);

  await page.keyboard.press('Enter');
  await page.keyboard.down('KeyW');
  await page.waitForFunction(() => window.engine.scenes.current === 'river/forest', null, { polling: 20 });
  await page.keyboard.up('KeyW');
  await expect.poll(() => read(page, 'river.place.waterway')).toBe('Moonfall Rapids');
  await expect.poll(() => isNight(page)).toBe(true);
});

test('a rebound key shows its conflict, survives a reload, moves the boat and can be reset', async ({ page }) => {
  const menu = page.getByRole('dialog', { name: 'Paused' });
  const slot = (name) => menu.getByRole('button', { name });
  async function rebind(name, key) {
    await slot(name).click();
    await expect(menu.getByText('Press the new control')).toBeVisible();
    await page.keyboard.press(key);
  }

  await setOff(page);
  await page.keyboard.press('Escape');
  await rebind('Paddle right: D', 'KeyE');
  await expect(slot('Talk: E used twice')).toBeVisible();
  await rebind('Paddle right: E used twice', 'KeyL');
  await expect(slot(/used twice/)).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(menu).toBeHidden();

  await setOff(page);
  await page.keyboard.down('KeyL');
  await expect.poll(async () => (await look(page)).x).toBeGreaterThan(2);
  await page.keyboard.up('KeyL');

  await page.keyboard.press('Escape');
  await slot('Reset controls').click();
  await expect(slot('Paddle right: D')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

  test('the button talks and the stick paddles', async ({ page }) => {
    await setOff(page, () => page.getByRole('button', { name: 'Set off' }).tap());
    await page.getByRole('button', { name: 'Talk' }).tap();
    for (const words of ['lantern festival', 'Beat the clock', 'five lotuses']) {
      await page.getByRole('dialog').getByText(words).tap();
    }

    const { x, y, width, height } = await page.locator('[data-touch=stick]').boundingBox();
    const screen = await page.context().newCDPSession(page);
    const touch = (type, right) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: x + width / 2 + right, y: y + height / 2 }] });
    expect((await look(page)).x).toBe(0);
    await touch('touchStart', 0);
    await touch('touchMove', 50);
    await expect.poll(async () => (await look(page)).x).toBeGreaterThan(2);
  });
});

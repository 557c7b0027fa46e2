import { Color } from 'three';
import type { RiverContract } from '../games/river/contract.ts';
import { middleAt, waterways } from '../games/river/waterways.ts';
import { Transform } from '../shared/components/spatial.ts';
import { expect, locateEngine, release, screenshotPixels, test, unseen } from './support/index.ts';

test.use({ viewport: { width: 400, height: 300 }, deviceScaleFactor: 0.5, holdClock: true });

const river = (page) => locateEngine<RiverContract>(page);

const boat = (page) => river(page).get('boat', Transform);

const playUntil = (page, goal) => river(page).stepUntil(goal, 3600, 10);

const untilMode = (page, wanted) => playUntil(page, async () => (await river(page).read('mode')) === wanted);

/** A load takes real time, however many ticks go by. */
const arriveAt = (page, scene) =>
  expect
    .poll(() => river(page).evaluate(({ scenes }) => !scenes.isLoading && scenes.current), { intervals: [100] })
    .toBe(scene);

async function setOff(page, begin = () => page.keyboard.press('Enter')) {
  await page.goto('/river/');
  await river(page).ready();
  await begin();
  await arriveAt(page, 'river/marsh');
  await river(page).step(2);
}

async function openControls(page) {
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Controls' }).click();
}

/** Keeps to the middle of the river with A and D, until the race is over one way or the other. */
async function steerToResult(page) {
  let held;
  await playUntil(page, async () => {
    const [{ x, z }, mode] = await Promise.all([boat(page), river(page).read('mode')]);
    const gap = mode === 'racing' ? middleAt(waterways.reedRun, z - 6) - x : 0;
    const wanted = gap > 1.5 ? 'KeyD' : gap < -1.5 ? 'KeyA' : undefined;
    if (wanted !== held && held) await page.keyboard.up(held);
    if (wanted !== held && wanted) await page.keyboard.down(wanted);
    held = wanted;
    return mode !== 'racing';
  });
}

/** WCAG's contrast ratio of dark text on a light card. */
async function contrastOf(text, card) {
  async function luminance(element, property) {
    const css = await element.evaluate((one, name) => getComputedStyle(one)[name], property);
    const { r, g, b } = new Color(css);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }
  return ((await luminance(card, 'backgroundColor')) + 0.05) / ((await luminance(text, 'color')) + 0.05);
}

/** Whether the picture is mostly the marsh's warm green and teal, or the forest's blue. */
async function isNight(page) {
  const { data } = await screenshotPixels(page);
  let blueOverGreen = 0;
  for (let at = 0; at < data.length; at += 4) blueOverGreen += data[at + 2] - data[at + 1];
  return blueOverGreen / (data.length / 4) > 15;
}

test('keys play from the title to the unlocked forest', release, async ({ page }) => {
  await setOff(page);
  await expect(page.locator('.prompt')).toHaveText('E Talk to the heron');
  for (const words of ['lantern festival', 'Beat the clock', 'five lotuses']) {
    await page.keyboard.press('KeyE');
    await untilMode(page, 'dialogue');
    await expect(page.getByRole('dialog', { name: 'Old Heron' })).toContainText(words);
  }
  await page.keyboard.press('KeyE');
  await untilMode(page, 'explore');
  expect(await isNight(page)).toBe(false);

  await page.keyboard.down('KeyW');
  await untilMode(page, 'racing');
  await page.keyboard.up('KeyW');
  await expect(page.getByRole('timer')).toBeVisible();

  // Nothing stops the boat and each retry allows more time, so an unlucky course is still won in the end.
  for (;;) {
    await page.keyboard.down('Space');
    await steerToResult(page);
    await page.keyboard.up('Space');
    if (await river(page).read('modeProps.won')) break;
    await page.keyboard.press('Enter');
    await untilMode(page, 'racing');
  }
  await expect(page.getByRole('heading', { name: 'Reed Run is yours!' })).toBeVisible();
  expect(await river(page).read('river.unlocked')).toEqual(['reedRun']);

  await page.keyboard.press('Enter');
  await page.keyboard.down('KeyW');
  await playUntil(page, () => river(page).read('isLoading'));
  await page.keyboard.up('KeyW');
  await arriveAt(page, 'river/forest');
  await river(page).step();
  expect(await river(page).read('river.place.waterway')).toBe('Moonfall Rapids');
  await expect.poll(() => isNight(page)).toBe(true);
});

test(
  'a rebound key shows its conflict, survives a reload, moves the boat and can be reset',
  unseen,
  async ({ page }) => {
    const menu = page.getByRole('dialog', { name: 'Controls' });
    const slot = (name) => menu.getByRole('button', { name });
    async function rebind(name, key) {
      await slot(name).click();
      await expect(menu.getByText('Press the new control')).toBeVisible();
      await page.keyboard.press(key);
    }

    await setOff(page);
    await openControls(page);
    await rebind('Paddle right: D', 'KeyE');
    await expect(slot('Talk: E used twice')).toBeVisible();
    await rebind('Paddle right: E used twice', 'KeyL');
    await expect(slot(/used twice/)).toHaveCount(0);
    await page.keyboard.press('Escape');
    await expect(menu).toBeHidden();

    await setOff(page);
    await page.keyboard.down('KeyL');
    await river(page).step(120);
    expect((await boat(page)).x).toBeGreaterThan(2);
    await page.keyboard.up('KeyL');

    await openControls(page);
    await slot('Reset controls').click();
    await expect(slot('Paddle right: D')).toBeVisible();

    await page.setViewportSize({ width: 800, height: 500 });
    for (const button of await menu.getByRole('button').all()) await expect(button).toBeInViewport({ ratio: 1 });
    for (const heading of await menu.getByRole('heading').all()) {
      expect(await contrastOf(heading, menu)).toBeGreaterThan(4.5);
    }
  },
);

test.describe('on a phone', () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

  test(
    'the prompt and the button talk, the pause menu needs no keys, and the stick paddles',
    unseen,
    async ({ page }) => {
      await setOff(page, () => page.getByRole('button', { name: 'Set off' }).tap());
      for (const name of ['Talk to the heron', /^Talk$/]) {
        await page.getByRole('button', { name }).tap();
        await untilMode(page, 'dialogue');
        for (const words of ['lantern festival', 'Beat the clock', 'five lotuses']) {
          await page.getByRole('dialog').getByText(words).tap();
        }
        await river(page).step(2);
      }

      await page.getByRole('button', { name: 'Pause' }).tap();
      const choices = page.getByRole('dialog', { name: 'Paused' }).locator('button:visible, label');
      await expect(choices).toHaveText([/Resume/, 'Record a replay', 'Watch a replay']);
      await choices.first().tap();
      await arriveAt(page, 'river/marsh');

      const { x, y, width, height } = await page.locator('[data-touch=stick]').boundingBox();
      const screen = await page.context().newCDPSession(page);
      const touch = (type, right) =>
        screen.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: [{ x: x + width / 2 + right, y: y + height / 2 }],
        });
      expect((await boat(page)).x).toBe(0);
      await touch('touchStart', 0);
      await touch('touchMove', 50);
      await river(page).step(120);
      expect((await boat(page)).x).toBeGreaterThan(2);
    },
  );
});

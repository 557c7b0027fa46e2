import { Transform } from 'triptych-engine/shared';
import { middleAt, waterways } from '../games/river/waterways.ts';
import { expect, locateEngine, plugInGamepad, test, unseen } from './support/index.ts';
import { expectSound, soundsStarted, tapSpeakers, untilListening } from './support/speakers.ts';

// Each game's sounds are told apart by their lengths in seconds.

test.use({ viewport: { width: 640, height: 360 }, deviceScaleFactor: 0.25, holdClock: true });

test.beforeEach(({ page }) => tapSpeakers(page));

test('hello is played with a gamepad', unseen, async ({ page }) => {
  await page.goto('/hello/');
  const game = locateEngine(page);
  await game.ready();
  await (await plugInGamepad(page)).set({ axes: [1, 0, 0, 0] });
  await game.stepUntil(async () => (await game.read('coinsLeft')) === 7, 300, 10);
});

test('the starter is played with a gamepad', unseen, async ({ page }) => {
  await page.goto('/fixtures/starter/');
  const game = locateEngine(page);
  await game.step();
  const gems = await game.read('gemsLeft');
  const pad = await plugInGamepad(page);
  for (const toTheRight of [{ axes: [1, 0, 0, 0] }, { held: ['dpadRight' as const] }]) {
    await pad.set(toTheRight);
    await game.step(45);
    expect(await game.read('gemsLeft')).toBe(gems - 1);
    await pad.press('start');
    await expect.poll(() => game.read('gemsLeft')).toBe(gems);
    await game.ready();
  }
});

test('river is played with a gamepad, steered by tilt, and heard', unseen, async ({ page, context }) => {
  const game = locateEngine(page);
  const untilMode = (mode) => game.stepUntil(async () => (await game.read('mode')) === mode, 3600, 10);
  /** Plays until the boat is at the right bank for 1, or the left for -1. No bend of the river takes it so far. */
  function untilOnSide(side) {
    const isThere = ({ x, z }) => (x - middleAt(waterways.reedRun, z)) * side > waterways.reedRun.bend + 0.5;
    return game.stepUntil(async () => isThere(await game.get('boat', Transform)), 480, 15);
  }
  await context.grantPermissions(['accelerometer', 'gyroscope']);
  await page.goto('/river/');
  await game.ready();
  const pad = await plugInGamepad(page);

  await test.step('A begins, to music, and the stick paddles to the race', async () => {
    await pad.press('a');
    await page.locator('.prompt').waitFor({ state: 'attached' });
    await expectSound(page, 9);
    await pad.set({ axes: [0, -1, 0, 0] });
    await untilMode('racing');
    await pad.set({});
    await game.step(240);
    await expectSound(page, 0.35);
  });

  await test.step('the stick steers', async () => {
    await pad.set({ axes: [1, 0, 0, 0] });
    await untilOnSide(1);
    await pad.set({});
  });

  await test.step('leaning the device steers back', async () => {
    const cdp = await context.newCDPSession(page);
    const reading = await page.evaluateHandle(() => ({
      arrived: new Promise<void>((resolve) => addEventListener('deviceorientation', ({ gamma }) => gamma && resolve())),
    }));
    await cdp.send('DeviceOrientation.setDeviceOrientationOverride', { alpha: 0, beta: 0, gamma: -30 });
    await reading.evaluate(({ arrived }) => arrived);
    await untilOnSide(-1);
  });

  await test.step('Start pauses', async () => {
    await pad.press('start');
    await expect(page.getByRole('dialog', { name: 'Paused' })).toBeVisible();
  });
});

test('chess knocks as a piece lands, and chimes for check and for mate', unseen, async ({ page }) => {
  await page.goto('/chess/');
  const game = locateEngine(page);
  async function move(from, to) {
    await game.dispatch('chess.clickSquare', from);
    await game.dispatch('chess.clickSquare', to);
  }
  await game.dispatch('chess.newGame', { opponent: 'friend', fen: '7k/8/6K1/8/8/8/8/R7 w - - 0 1' });
  await page.keyboard.press('Shift');
  await untilListening(page);
  await game.step(60);
  expect(await soundsStarted(page)).toEqual([]);

  await move('a1', 'b1');
  await game.step(60);
  await expectSound(page, 0.14);
  await game.dispatch('chess.undo');
  await move('a1', 'h1');
  await expectSound(page, 0.69);
  await game.dispatch('chess.undo');
  await move('a1', 'a8');
  await expectSound(page, 1.99);
});

test('the space console hums, and its controls each make their sound', unseen, async ({ page }) => {
  await page.goto('/space-console/');
  const game = locateEngine(page);
  await game.step();
  await page.keyboard.press('Shift');
  await untilListening(page);
  await expectSound(page, 2);

  await page.getByRole('slider', { name: 'Throttle' }).fill('1');
  await expectSound(page, 0.09);
  await page.getByRole('button', { name: /wings/i }).click();
  await game.step();
  await expectSound(page, 1.4);
  await page.getByRole('button', { name: 'Engage warp' }).click();
  await expectSound(page, 1.8);
});

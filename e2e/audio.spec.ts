import type { Page } from '@playwright/test';
import type { Sound } from 'triptych-engine';
import { toneWav } from './support/asset-files.ts';
import { openDrawing, viewport } from './support/drawing-page.ts';
import { test } from './support/file-server.ts';
import { expect, plugInGamepad, unseen } from './support/index.ts';
import { expectLevels, soundsStarted, tapSpeakers, type SpeakerTap } from './support/speakers.ts';

declare const tap: SpeakerTap;
declare let sound: Sound;

test.use({ viewport });

test.beforeEach(async ({ page }) => {
  await tapSpeakers(page);
  await page.addInitScript(() => Object.assign(window, { sound: undefined }));
});

const isUnlocked = (page: Page) => page.evaluate(() => drawing.engine.read('audioUnlocked'));

/** Suspends or resumes the context as the browser would, behind the engine's back. */
const changeState = (page: Page, change: 'suspend' | 'resume') =>
  page.evaluate(async (method) => {
    const changed = new Promise((heard) => tap.context!.addEventListener('statechange', heard));
    await Promise.all([changed, AudioContext.prototype[method].call(tap.context)]);
  }, change);

/** The two are told apart by their lengths. */
const sounds = (files) => ({
  hum: files.add('hum.wav', toneWav(440, 1)),
  theme: files.add('theme.wav', toneWav(220, 30)),
});

async function open(page: Page, files, things = []) {
  const view = await openDrawing(page);
  await view.setAssets(sounds(files));
  await view.show(things);
  await page.mouse.click(10, 10);
  return view;
}

const firstGestures = {
  async click(page: Page) {
    await page.mouse.click(10, 10);
    await page.keyboard.press('Space');
  },
  'press on a gamepad': async (page: Page) => (await plugInGamepad(page)).press('a'),
};

for (const [name, gesture] of Object.entries(firstGestures)) {
  test(`before the first ${name} 300 effects are dropped, and music waits`, unseen, async ({ page, files }) => {
    await page.goto('/fixtures/drawing/');
    // Playwright's own way of running a script counts as a gesture.
    const session = await page.context().newCDPSession(page);
    const { result } = await session.send('Runtime.evaluate', {
      awaitPromise: true,
      returnByValue: true,
      expression: `(async () => {
        await drawing.start();
        Object.assign(drawing.assets, ${JSON.stringify(sounds(files))});
        await drawing.engine.scenes.load('drawing/scene', { params: { things: [] } });
        drawing.engine.audio.playMusic('theme');
        for (let count = 0; count < 300; count++) drawing.engine.audio.play('hum');
        return [drawing.engine.read('audioUnlocked'), tap.started];
      })()`,
    });
    expect(result.value).toEqual([false, []]);

    await gesture(page);
    await expectLevels(page, 0.5);
    expect(await soundsStarted(page)).toEqual([{ seconds: 30, offset: 0 }]);
    expect(await isUnlocked(page)).toBe(true);
  });
}

test('while the browser suspends sound, it reads as locked and no effects pile up', unseen, async ({ page, files }) => {
  const playEffects = () =>
    page.evaluate(() => {
      for (let count = 0; count < 30; count++) drawing.engine.audio.play('hum');
    });
  await open(page, files);
  await page.evaluate(() => drawing.engine.audio.playMusic('theme'));
  await expectLevels(page, 0.5);

  await changeState(page, 'suspend');
  expect(await isUnlocked(page)).toBe(false);
  await playEffects();
  await page.keyboard.press('Space');
  await expect.poll(() => isUnlocked(page)).toBe(true);
  expect(await soundsStarted(page)).toHaveLength(1);

  // The page's clock stands still from here, so the time that the browser is given to start runs out only when told.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  async function playWhileStarting() {
    await changeState(page, 'suspend');
    // A browser that refuses leaves the promise pending.
    await page.evaluate(() => void (tap.context!.resume = () => new Promise(() => {})));
    await page.keyboard.press('Space');
    await playEffects();
  }

  await test.step('an effect that has waited half a second is dropped', async () => {
    await playWhileStarting();
    await page.clock.runFor(500);
    await changeState(page, 'resume');
    expect(await soundsStarted(page)).toHaveLength(1);
  });

  await test.step('before that, one of each is kept, so that the gesture itself is heard', async () => {
    await playWhileStarting();
    await changeState(page, 'resume');
    expect((await soundsStarted(page)).map(({ seconds }) => seconds)).toEqual([30, 1]);
  });
});

test(
  "a sound's volume is multiplied by its bus's and the master's, and by no other",
  unseen,
  async ({ page, files }) => {
    await open(page, files);
    const setVolume = (bus: string, volume: number) =>
      page.evaluate((args) => drawing.engine.audio.setVolume(...args), [bus, volume]);
    await setVolume('voices', 0.8);
    await page.evaluate(() => void (sound = drawing.engine.audio.play('hum', { loop: true, bus: 'voices' })));
    await expectLevels(page, 0.4);

    await setVolume('effects', 0);
    await setVolume('master', 0.5);
    await expectLevels(page, 0.2);
    await page.evaluate(() => void (sound.volume = 0.5));
    await expectLevels(page, 0.1);
    await page.evaluate(() => sound.stop({ fade: 0.05 }));
    await expectLevels(page, 0);
  },
);

test('a sound at an entity is heard from its side of the camera, and ends with it', unseen, async ({ page, files }) => {
  const view = await open(page, files, [{ Name: 'bee', Transform: { x: -5, z: 10 } }]);
  await page.evaluate(
    () => void drawing.engine.audio.play('hum', { loop: true, at: drawing.engine.world.find('bee') }),
  );
  await expectLevels(page, 0.5, 0);

  await view.dispatch('add', ['bee', { Transform: { x: 20, z: 10 } }]);
  await expectLevels(page, 0, 0.25);
  await view.dispatch('add', ['camera', { euler: [0, Math.PI, 0] }]);
  await expectLevels(page, 0.25, 0);
  await view.dispatch('despawn', 'bee');
  await expectLevels(page, 0);
});

test('a pause silences sounds, which then go on from where they were', unseen, async ({ page, files }) => {
  await open(page, files);
  await page.evaluate(() => drawing.engine.audio.playMusic('theme', { loop: false }));
  await expectLevels(page, 0.5);

  const pausedAt = await page.evaluate(() => (drawing.engine.pause(), tap.context!.currentTime));
  await expectLevels(page, 0);
  await page.evaluate(
    () => void (sound = drawing.engine.audio.play('hum', { loop: true, volume: 0.2, whilePaused: true })),
  );
  await expectLevels(page, 0.1);
  await page.waitForFunction((from) => tap.context!.currentTime > from + 0.2, pausedAt);

  await page.evaluate(() => (sound.stop(), drawing.engine.play()));
  await expectLevels(page, 0.5);
  const { offset } = (await soundsStarted(page)).at(-1)!;
  expect(offset).toBeGreaterThan(0);
  expect(offset).toBeLessThanOrEqual(pausedAt);
});

test('sounds end with their scene, but music plays on into one that shares it', unseen, async ({ page, files }) => {
  const view = await open(page, files);
  await page.evaluate(() => {
    drawing.engine.audio.playMusic('theme', { volume: 0.4 });
    drawing.engine.audio.play('hum', { loop: true });
  });
  await expect.poll(() => page.evaluate(() => tap.levels()[0])).toBeGreaterThan(0.3);

  await view.setAssets({ tune: files.url('theme.wav') });
  await view.show([]);
  await page.evaluate(() => drawing.engine.audio.playMusic('tune'));
  await expectLevels(page, 0.2);
  expect(await soundsStarted(page)).toHaveLength(2);
  expect(files.requests.toSorted()).toEqual(['hum.wav', 'theme.wav']);

  await page.evaluate(() => drawing.engine.scenes.load('drawing/empty'));
  await expectLevels(page, 0);
});

test('a function can make a sound, and one that makes none fails the load', unseen, async ({ page, files }) => {
  const view = await open(page, files);
  await page.evaluate(
    () =>
      void (drawing.assets.made = (rate) => Float32Array.from({ length: rate }, (_, at) => Math.sin(at / 10) * 0.3)),
  );
  await view.show([]);
  await page.evaluate(() => void drawing.engine.audio.play('made', { loop: true }));
  await expectLevels(page, 0.3);

  await page.evaluate(() => void (drawing.assets.made = () => [1, 2]));
  await expect(view.show([])).rejects.toThrow('must return a Float32Array');
});

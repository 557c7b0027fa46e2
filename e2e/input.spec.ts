import type { Page } from '@playwright/test';
import type { StartOptions } from './fixtures/input/contract.ts';
import { expect, plugInGamepad, test, unseen } from './support/index.ts';

const start = (page: Page, options?: StartOptions) => page.evaluate((given) => controls.start(given), options);
const seen = (page: Page, engine = 0) => page.evaluate((index) => controls.seen(index), engine);
const modesOf = (page: Page) => page.evaluate(() => controls.engines[0].modes.stack.map(({ id }) => id));
const fly = (page: Page) => page.evaluate(() => controls.engines[0].modes.push('fly'));
const clickGame = (page: Page, engine = 0) =>
  page
    .locator('.game')
    .nth(engine)
    .click({ position: { x: 150, y: 90 } });

async function open(page: Page, options?: StartOptions) {
  await page.goto('/fixtures/input/');
  await start(page, options);
}

test('keys go by position, are let go on blur, and switch modes once when held', unseen, async ({ page }) => {
  const { keyboard } = page;
  const cdp = await page.context().newCDPSession(page);
  await open(page);
  await clickGame(page);

  await test.step('the key that prints z on a French keyboard is forward', async () => {
    await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z', text: 'z' });
    expect(await seen(page)).toMatchObject({ move: [0, 1] });
  });

  await test.step('the window losing the focus lets go of it', async () => {
    await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow!.focus());
    expect(await seen(page)).toMatchObject({ move: [0, 0] });
    await clickGame(page);
  });

  await test.step('E both pushes and pops, and repeats while held', async () => {
    for (let repeat = 0; repeat < 4; repeat++) await keyboard.down('e');
    expect(await modesOf(page)).toEqual(['explore', 'talk']);
    await keyboard.up('e');
  });

  await test.step('a key that went down in a mode with no use for it is held in the next', async () => {
    await keyboard.down('d');
    await keyboard.press('e');
    expect(await seen(page)).toMatchObject({ move: [1, 0], moves: 1 });
    await keyboard.up('d');
  });

  await test.step("shortcuts are the browser's", async () => {
    await keyboard.press('Control+a');
    expect(await seen(page)).toMatchObject({ moves: 1 });
  });
});

test(
  'the page keeps its keys and its scrolling until a game has the focus, and each game gets its own',
  unseen,
  async ({ page }) => {
    const { keyboard } = page;
    const jumps = async () => [(await seen(page, 0)).jumps, (await seen(page, 1)).jumps];
    await open(page);
    await start(page, { shadow: 'closed' });
    await page.evaluate(() => {
      addEventListener('keydown', (event) => (document.title = event.defaultPrevented ? 'taken' : 'left'));
    });

    await clickGame(page, 0);
    await keyboard.press('Space');
    await expect(page).toHaveTitle('taken');
    await keyboard.press('q');
    await expect(page).toHaveTitle('left');
    await clickGame(page, 1);
    await keyboard.press('Space');
    await keyboard.down('Space');
    await clickGame(page, 1);
    expect(await seen(page, 1)).toMatchObject({ jump: true });
    await keyboard.up('Space');
    expect(await jumps()).toEqual([1, 2]);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await page.getByText('An article').click();
    await keyboard.press('Space');
    await page.waitForFunction(() => scrollY > 0);
    expect(await jumps()).toEqual([1, 2]);
  },
);

for (const shadow of [undefined, 'open'] as const) {
  test(
    `text fields and buttons share the keys with a game in ${shadow ? 'a shadow root' : 'the page'}`,
    unseen,
    async ({ page }) => {
      const { keyboard } = page;
      await open(page, { shadow });
      await keyboard.press('w');

      for (const label of ['Search', 'Comment', 'Name']) {
        await clickGame(page);
        await page.getByLabel(label).click();
        await keyboard.type('wasd e');
        await expect(page.getByLabel(label)).toHaveValue('wasd e');
      }
      expect(await seen(page)).toMatchObject({ moves: 0, jumps: 0 });
      expect(await modesOf(page)).toEqual(['explore']);

      await test.step('keys still work after a clicked button is removed', async () => {
        await clickGame(page);
        await keyboard.press('e');
        await page.getByRole('button', { name: 'Bye' }).click();
        await expect(page.getByRole('button')).toHaveCount(0);
        await keyboard.press('w');
        expect(await seen(page)).toMatchObject({ moves: 1 });
      });

      await test.step('a button that was given the focus gets Space', async () => {
        await keyboard.press('e');
        await page.getByRole('button', { name: 'Bye' }).focus();
        await keyboard.press('Space');
        expect(await modesOf(page)).toEqual(['explore']);
        expect(await seen(page)).toMatchObject({ jumps: 0 });
      });
    },
  );
}

test('a gamepad and a mouse drive the game', unseen, async ({ page }) => {
  await open(page);
  const pad = await plugInGamepad(page, { rest: { axes: [0.6, -0.8, 0, 0], held: ['a'] } });
  expect(await seen(page)).toMatchObject({ move: [0, 0], jump: false });
  await clickGame(page);
  expect(await seen(page)).toMatchObject({ move: [0.6, 0.8], jump: true });
  expect(await page.evaluate(() => controls.engines[0].input.label('move'))).toBe('Left stick');
  await pad.unplug();
  expect(await seen(page)).toMatchObject({ move: [0, 0], jump: false });

  await fly(page);
  await page.locator('canvas').hover({ position: { x: 150, y: 90 } });
  await page.mouse.down({ button: 'right' });
  expect(await seen(page)).toMatchObject({ aim: [0.5, -0.5], jump: true });
  await page.mouse.move(600, 0);
  await page.mouse.up({ button: 'right' });
  expect(await seen(page)).toMatchObject({ aim: [1, 1], jump: false });
});

test('a gamepad with no standard mapping is at rest while its triggers and pedals are', unseen, async ({ page }) => {
  await open(page);
  await clickGame(page);
  const standard = await plugInGamepad(page, { rest: { axes: [0, 0, -1, 0] } });
  expect(await seen(page)).toMatchObject({ aim: [-1, 0] });
  await standard.unplug();

  const pad = await plugInGamepad(page, { mapping: '', rest: { axes: [0, -1, -1, 0, 0, -1] } });
  expect(await seen(page)).toMatchObject({ move: [0, 0], aim: [0, 0] });
  await pad.set({ axes: [0, 0, -1, 0, 0, -1] });
  await pad.set({ axes: [0, -1, -1, 0, 0, -1], held: ['a'] });
  expect(await seen(page)).toMatchObject({ move: [0, 1], aim: [0, 0], jump: true });
});

test(
  'bindingsKey keeps bindings across a reload, and sets damaged text aside',
  unseen,
  async ({ page, expectError }) => {
    const jumpKey = 'explore/jump/0/keyboard/0';
    const label = () => page.evaluate(() => controls.engines[0].input.label('jump'));
    const rebindTo = async (key: string) => {
      await clickGame(page);
      await page.evaluate((slot) => void controls.engines[0].input.listen(slot), jumpKey);
      await page.keyboard.press(key);
    };
    await open(page, { bindingsKey: 'keys' });
    await rebindTo('j');

    await open(page, { bindingsKey: 'keys' });
    await clickGame(page);
    await page.keyboard.press('j');
    expect(await seen(page)).toMatchObject({ jumps: 1 });

    expectError(/BAD_KEY_BINDINGS.*not valid JSON/);
    const damaged = await page.evaluate(() => (localStorage.keys = localStorage.keys.slice(0, 60)));
    await open(page, { bindingsKey: 'keys' });
    expect(await label()).toBe('Space');
    await rebindTo('k');
    expect(await page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toEqual({
      keys: expect.stringContaining('KeyK'),
      'keys.unread': damaged,
    });
  },
);

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 240 }, hasTouch: true, isMobile: true });

  test('two fingers work the stick and the buttons at once', unseen, async ({ page }) => {
    const cdp = await page.context().newCDPSession(page);
    const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: { x: number; y: number }[]) =>
      cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
    const finger = async (id: number, selector: string) => {
      const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
      return { id, x: x + width / 2, y: y + height / 2 };
    };
    await open(page);
    const [thumb, jump] = [await finger(0, '[data-touch=stick]'), await finger(1, '[data-input=jump]')];
    const pushed = { ...thumb, x: thumb.x + 60, y: thumb.y - 80 };

    await touch('touchStart', thumb);
    await touch('touchMove', pushed);
    await touch('touchStart', pushed, jump);
    expect(await seen(page)).toMatchObject({ move: [0.6, 0.8], jump: true });

    await test.step('a new mode keeps the stick, and lets go of a button that it replaces', async () => {
      await fly(page);
      await expect(page.getByRole('button')).toHaveText(['Flap']);
      expect(await seen(page)).toMatchObject({ move: [0.6, 0.8], jump: false });
      await touch('touchEnd');
      expect(await seen(page)).toMatchObject({ move: [0, 0] });
      expect(await page.evaluate(() => scrollY)).toBe(0);
    });

    await test.step('the stick turns with a container that CSS has rotated', async () => {
      const style = await page.addStyleTag({ content: 'body { height: 240px; rotate: 180deg }' });
      const turned = await finger(0, '[data-touch=stick]');
      await touch('touchStart', turned);
      await touch('touchMove', { ...turned, x: turned.x - 45, y: turned.y + 60 });
      await expect.poll(() => seen(page)).toMatchObject({ move: [0.6, 0.8] });
      await touch('touchEnd');
      await style.evaluate((element: Element) => element.remove());
    });

    await test.step('a key hides the controls, and a touch brings them back', async () => {
      await page.keyboard.press('w');
      await expect(page.locator('[data-touch]')).toHaveCount(0);
      await page.touchscreen.tap(180, 60);
      await page.evaluate(() => controls.engines[0].modes.pop());
      await page.getByRole('button', { name: 'Talk' }).tap();
      expect(await modesOf(page)).toEqual(['explore', 'talk']);
    });
  });

  test('tilt is a stick, whichever way up the screen is', unseen, async ({ page, context }) => {
    await context.grantPermissions(['accelerometer', 'gyroscope']);
    const cdp = await page.context().newCDPSession(page);
    const lean = async (beta: number, gamma: number, move: number[]) => {
      await cdp.send('DeviceOrientation.setDeviceOrientationOverride', { alpha: 0, beta, gamma });
      await expect.poll(() => seen(page)).toMatchObject({ move });
    };
    const turn = async (type: 'portraitPrimary' | 'landscapePrimary', angle: number) => {
      const metrics = { width: 360, height: 240, deviceScaleFactor: 1, mobile: true };
      await cdp.send('Emulation.setDeviceMetricsOverride', { ...metrics, screenOrientation: { type, angle } });
      await page.waitForFunction((wanted) => screen.orientation.angle === wanted, angle);
    };
    await open(page);
    await turn('portraitPrimary', 0);
    await cdp.send('DeviceOrientation.setDeviceOrientationOverride', { alpha: 0, beta: 0, gamma: -30 });
    await fly(page);
    await lean(0, -30, [-1, 0]);
    await lean(-30, 0, [0, 1]);

    await turn('landscapePrimary', 90);
    await lean(30, 0, [1, 0]);
    await lean(0, -30, [0, -1]);
  });

  test('permission to tilt is asked for inside a tap, and the rest works if it is denied', unseen, async ({ page }) => {
    await page.addInitScript(() => {
      const requestPermission = async () => {
        document.title += ` ${window.event?.type}`;
        return 'denied';
      };
      Object.assign(DeviceOrientationEvent, { requestPermission });
    });
    await open(page);
    await fly(page);
    await expect(page).toHaveTitle('Input');
    for (let taps = 0; taps < 2; taps++) await page.getByRole('button', { name: 'Flap' }).tap();
    expect(await seen(page)).toMatchObject({ jumps: 2 });
    await expect(page).toHaveTitle('Input touchend');
  });
});

import type { Page } from '@playwright/test';
import { expect, locateEngine, plugInGamepad, test, unseen } from './support/index.ts';

test.use({ viewport: { width: 480, height: 300 }, deviceScaleFactor: 0.25 });

const focused = (page: Page) => page.locator(':focus');
const button = (page: Page, name) => page.getByRole('button', { name }).last();
const mode = (page: Page) => locateEngine(page).read('mode');
const seen = (page: Page) => page.evaluate(() => controls.seen());

/** A game in the middle of an article that scrolls, with the focus. Its mode binds WASD, Space, the left stick and A. */
async function openGame(page: Page) {
  await page.goto('/fixtures/input/');
  await page.addStyleTag({ content: '.game { width: 300px; height: 200px; margin-top: 150px }' });
  await page.evaluate(() => controls.start());
  await page.mouse.click(250, 280);
}

/** Pushes a mode whose UI is a column of this HTML. */
const pushMenu = (page: Page, html: string, inputMap = {}) =>
  locateEngine(page).evaluate(
    ({ modes }, def) => {
      const id = `menu${modes.stack.length}-${performance.now()}`;
      modes.register({ id, ...def });
      modes.push(id);
    },
    {
      inputMap,
      ui: `<div style="position: absolute; inset: 24px 0 0; display: grid; align-content: start">${html}</div>`,
    },
  );

/** Presses each in turn, and gives the id of what has the focus after each. */
async function walk(page: Page, press: (control) => Promise<void>, controls: string) {
  const ids = [];
  for (const control of controls.split(' ')) {
    await press(control);
    ids.push(await page.evaluate(() => document.activeElement.id || '-'));
  }
  return ids.join(' ');
}

const grid = `<div style="display: grid; grid-template-columns: 1fr 1fr 1fr">
  <button id="a" autofocus>A</button><button disabled>B</button><button id="c">C</button>
  <button id="d">D</button><a id="e" href="#e">E</a><button id="f">F</button>
  <button style="visibility: hidden">G</button><button inert>H</button><button data-menu="off">I</button>
</div><button hidden>J</button><button id="done" data-action="engine.popMode">Done</button>`;

test('a gamepad works a menu, and leaves play and the page alone', unseen, async ({ page }) => {
  await openGame(page);
  const pad = await plugInGamepad(page);
  const presses = (names) => walk(page, (name) => pad.press(name.replace(/^(Up|Down|Left|Right)$/, 'dpad$1')), names);

  await test.step('presses made while the code downloads are not lost', async () => {
    const download = page.waitForRequest('**/menus-*.js');
    let arrive;
    const mayArrive = new Promise((resolve) => (arrive = resolve));
    await page.route('**/menus-*.js', (route) => mayArrive.then(() => route.continue()));
    await pushMenu(page, grid);
    expect(await presses('Down Right')).toBe('a a');
    await download;
    arrive();
    await expect(page.locator('#e')).toBeFocused();
  });

  await test.step('the focus goes by direction, past what cannot be used, and round from the end', async () => {
    expect(await presses('Right Right Up Left Left Down Down Down Up')).toBe('f f c a a d done a done');
    await expect(focused(page)).toHaveCSS('outline', 'rgb(255, 179, 0) solid 3px');
    await expect(page.locator('#a')).toHaveCSS('outline-style', 'none');
  });

  await test.step('the press that closes it is no jump, however long it is held', async () => {
    await pad.set({ held: ['a'] });
    expect(await mode(page)).toBe('explore');
    expect(await seen(page)).toMatchObject({ jump: false, jumps: 0 });
    await pad.set({});
    expect(await presses('Down a')).toBe('- -');
    expect(await seen(page)).toMatchObject({ jumps: 1 });
  });

  await test.step('a stick held from play does nothing, and a new push repeats to the end of a list', async () => {
    await pad.set({ axes: [0, 1, 0, 0] });
    const rows = [1, 2, 3, 4].map((row) => `<button id="row${row}" style="height: 60px">${row}</button>`).join('');
    await pushMenu(page, `<div id="list" style="display: grid; height: 170px; overflow: auto">${rows}</div>`);
    expect(await walk(page, () => pad.set({ axes: [0, 0.9, 0, 0] }), 'once')).toBe('-');
    await pad.set({});
    await pad.set({ axes: [0.2, 0.9, 0, 0] });
    await expect(page.locator('#row4')).toBeFocused();
    await pad.set({});
    // The list is partly below the window, where `scrollIntoView` would have moved the page.
    expect(await page.evaluate(() => [document.querySelector('#list').scrollTop, scrollY])).toEqual([70, 0]);
    await pad.press('b');
    expect(await mode(page), 'nothing in this menu goes back').toMatch(/^menu/);
  });

  await test.step('text that scrolls is read to its end', async () => {
    const text =
      '<div id="log" tabindex="0" autofocus style="height: 90px; overflow: auto"><div style="height: 150px"></div></div>';
    await pushMenu(page, `${text}<button id="close">Close</button>`);
    expect(await presses('Down Down Down')).toBe('log log close');
    expect(await page.locator('#log').evaluate(({ scrollTop }) => scrollTop)).toBe(60);
  });

  await test.step('each kind of control is worked', async () => {
    await pushMenu(
      page,
      `<input id="volume" type="range" min="0" max="1" step="0.01" value="0.5" autofocus />
      <select id="quality"><option>low</option><option disabled>fair</option><option>high</option></select>
      <label><input id="music" type="checkbox" /> Music</label>
      <div><input id="one" type="radio" name="r" checked /><input id="two" type="radio" name="r" /></div>
      <input id="name" /><button id="more" onclick="this.nextSibling.showModal()">More</button><dialog><button id="yes">Yes</button></dialog>
      <button data-back data-action="engine.popMode">Back</button><button data-action="engine.popMode">Apply</button>`,
    );
    expect(await presses('Right Right Down Right Right')).toBe('volume volume quality quality quality');
    await expect(page.locator('#volume')).toHaveValue('0.6');
    await expect(page.locator('#quality')).toHaveValue('high');
    expect(await presses('a Down a Down Left Right')).toMatch(/^quality music music \w+ one two$/);
    await expect(page.locator('#quality')).toHaveValue('low');
    await expect(page.locator('#music')).toBeChecked();
    await expect(page.locator('#one')).toBeChecked();
    expect(await presses('a Down Down a Down b')).toBe('two name more yes yes more');
    await expect(page.locator('#two')).toBeChecked();
    await pad.press('b');
    await expect(page.locator('#volume')).toHaveCount(0);
  });

  await test.step('a mode that binds A runs its own menu', async () => {
    await pushMenu(page, grid, { confirm: { gamepad: 'a', action: 'engine.popMode' } });
    expect(await presses('Down')).toBe('a');
    await pad.press('a');
    await expect(page.locator('#done')).toHaveCount(0);
  });

  await test.step('B stops a replay, and reaches no menu behind it', async () => {
    const game = locateEngine(page);
    await pushMenu(page, grid);
    const recording = await page.evaluateHandle(() => controls.engines[0].record());
    await game.step(240);
    await game.releaseClock();
    await recording.evaluate(async (one) => void controls.engines[0].replay(await one.stop(), { speed: 0.05 }));
    await expect(button(page, 'Stop')).toBeFocused();
    await pad.press('b');
    await expect(button(page, 'Stop')).toHaveCount(0);
    await expect(page.locator('#done')).toBeVisible();
  });

  await test.step('with the focus on the article, the pad is not read', async () => {
    await page.getByLabel('Search').focus();
    await page.evaluate(() => {
      const held = { axes: [0, 1], buttons: [{ value: 1 }], mapping: 'standard' };
      navigator.getGamepads = () => [held as never];
    });
    await seen(page);
    await expect(page.getByLabel('Search')).toBeFocused();
  });
});

test('arrow keys work a menu, and a HUD only in a pause', unseen, async ({ page }) => {
  await openGame(page);
  const game = locateEngine(page);
  const keys = (names) =>
    walk(page, (name) => page.keyboard.press(name.replace(/^(Up|Down|Left|Right)$/, 'Arrow$1')), names);

  await test.step('the first key is not lost, and does not scroll the page', async () => {
    await pushMenu(page, `${grid}<input id="text" value="x" /><input id="slider" type="range" value="50" />`);
    await page.keyboard.press('ArrowDown');
    await expect(page.locator('#d')).toBeFocused();
    expect(await keys('Down Up')).toBe('done e');
    await seen(page);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await keys('Left');
    expect(await keys('Shift+ArrowRight Down Down Right Down Right Up Down')).toBe(
      'd done text text slider slider text slider',
    );
    await expect(page.locator('#slider')).toHaveValue('51');
  });

  await test.step('a field that Tab reached keeps its arrows, and so does a listener of the game', async () => {
    expect(await keys('Shift+Tab Tab Up')).toBe('text slider slider');
    await expect(page.locator('#slider')).toHaveValue('52');
    await page.locator('#a').focus();
    await page.evaluate(() => addEventListener('keydown', (event) => event.preventDefault(), { once: true }));
    expect(await keys('Down Down')).toBe('a d');
    await keys('Escape');
    expect(await mode(page)).toBe('explore');
  });

  await test.step('the Escape that opens a menu does not close it', async () => {
    await pushMenu(page, '', { open: { keyboard: 'Escape', action: 'engine.pushMode', payload: 'talk' } });
    await keys('Escape');
    expect(await mode(page)).toBe('talk');
    await keys('Escape');
    expect(await mode(page)).toMatch(/^menu/);
  });

  await test.step('a HUD button is reached in a pause, and gives Space back after it', async () => {
    const hud = '<button id="hud" data-action="engine.togglePause">Pause</button>';
    await pushMenu(page, hud, { jump: { keyboard: 'Space' }, move: { keyboard: ['Up', 'Left', 'Down', 'Right'] } });
    expect(await keys('Down')).toBe('-');
    await game.dispatch('engine.pause');
    expect(await keys('Down Space Space')).toBe('hud - -');
    expect(await seen(page)).toMatchObject({ moves: 1, jumps: 1 });
  });

  await test.step('`data-menu` is a menu in play', async () => {
    await pushMenu(page, '<button>HUD</button><p data-menu><button id="buy">Buy</button></p>', {
      jump: { keyboard: 'J' },
    });
    expect(await keys('Down Up')).toBe('buy buy');
  });

  await test.step('a held rewind is no pause', async () => {
    await game.evaluate(({ scenes }) => {
      scenes.register({ id: 'input/past', rewind: true, defaultMode: 'explore', ui: '<button id="hud">HUD</button>' });
      return scenes.load('input/past');
    });
    await game.stepUntil(async () => (await game.read('engine.rewind')).available > 0, 600, 20);
    await game.evaluate((engine) => void engine.dispatch('engine.startRewind'));
    await expect.poll(() => game.read('playState')).toBe('paused');
    expect(await keys('Down')).toBe('-');
  });
});

test("React hears a gamepad's changes to its controls", unseen, async ({ page }) => {
  await page.goto('/fixtures/react/');
  await page.evaluate(async () => {
    const { modes } = await Reflect.get(window, 'startPlain')();
    document.querySelector('canvas').closest<HTMLElement>('[tabindex]').focus();
    modes.register({ id: 'order', ui: Reflect.get(window, 'Order') });
    modes.push('order');
  });
  await expect(page.getByRole('slider')).toBeFocused();
  const pad = await plugInGamepad(page);
  for (const name of ['dpadRight', 'dpadDown', 'a'] as const) await pad.press(name);
  await expect(page.locator('form output')).toHaveText('2 large');
});

test("a gamepad alone goes from the hub's menu through river's pause menu", unseen, async ({ page }) => {
  await page.goto('/');
  const game = locateEngine(page);
  await game.ready();
  const pad = await plugInGamepad(page);
  await pad.press('dpadDown');
  await expect(page.getByRole('button').first()).toBeFocused();
  const river = button(page, /River/);
  for (const name of ['dpadRight', 'dpadRight', 'dpadRight', 'dpadRight'] as const) {
    if (await river.evaluate((element) => element.matches(':focus'))) break;
    await pad.press(name);
  }
  await pad.press('a');
  await expect(button(page, 'Set off')).toBeVisible();
  await pad.press('a');
  await expect.poll(() => mode(page)).toBe('explore');

  await pad.press('start');
  await expect(button(page, 'Resume')).toBeFocused();
  await pad.press('dpadDown');
  await pad.press('a');
  await expect(button(page, 'Done')).toBeFocused();

  await test.step('B gets out of waiting for a key', async () => {
    await page.locator('.on-keyboard button:visible').first().focus();
    await pad.press('a');
    expect(await game.read('inputListening')).toBeTruthy();
    await pad.press('b');
    expect([await game.read('inputListening'), await mode(page)]).toEqual([undefined, 'controls']);
  });

  await pad.press('b');
  await expect(button(page, 'Controls')).toBeFocused();
  await pad.press('b');
  await expect.poll(() => mode(page)).toBe('explore');
});

import type { Page } from '@playwright/test';
import {
  camera,
  driveDrawing,
  neutral,
  openDrawing,
  patchOf,
  seenAt,
  square,
  viewport,
} from './support/drawing-page.ts';
import { expect, locateEngine, screenshotPixels, test } from './support/index.ts';

test.use({ viewport });

const [red, green] = [0xff0000, 0x00ff00];
const pickable = { Pickable: { action: 'pick' } };
const near = (x: number, y: number, z: number) => ({
  x: expect.closeTo(x, 1),
  y: expect.closeTo(y, 1),
  z: expect.closeTo(z, 1),
});
const fromFront = (x: number, y: number) => ({ origin: { x, y, z: 10 }, direction: { x: 0, y: 0, z: -3 } });

/** What `engine.raycast` finds, with the entity's name. */
const cast = (page: Page, ...args: Parameters<typeof drawing.engine.raycast>) =>
  page.evaluate(async (given) => {
    const hit = await drawing.engine.raycast(...given);
    return hit && { ...hit, name: await drawing.engine.dispatch('nameOf', hit.entity) };
  }, args);

const picks = (page: Page) =>
  page.evaluate(() =>
    Promise.all(
      drawing.picks.map(async ({ entity, point }) => [await drawing.engine.dispatch('nameOf', entity), point]),
    ),
  );

for (const [transport, site] of [
  ['shared', 'isolated'],
  ['transfer', 'plain'],
] as const) {
  test.describe(() => {
    test.use({ hasTouch: true, viewport: { width: 400, height: 300 } });

    test(`a tap on a canvas that is offset in a scrolled page picks once (${transport})`, async ({ page, origins }) => {
      const view = await openDrawing(page, { origin: origins[site] });
      await view.show([
        { Name: 'left', ...square(-3, 2, red), ...pickable },
        { Name: 'right', Transform: { x: 3 }, ...pickable },
        { Name: 'part', ...square(0, -2, green), parent: 'right' },
        { Name: 'scenery', ...square(0, 0, green) },
      ]);
      await page.evaluate(() => {
        document.body.style.cssText += 'padding:700px 500px;width:2000px';
        scrollTo(430, 610);
      });
      // The middle of the canvas is now at (190, 170) in the window.
      await page.touchscreen.tap(190 - 60, 170 - 40);
      await expect.poll(() => picks(page)).toHaveLength(1);
      await page.mouse.click(190, 170);
      await page.mouse.click(190 + 100, 170);
      await page.mouse.click(190 + 60, 170 + 40);
      await expect.poll(() => picks(page)).toHaveLength(2);
      await view.idle();
      expect(await picks(page)).toEqual([
        ['left', near(-3, 2, 0)],
        ['right', near(3, -2, 0)],
      ]);
    });
  });
}

test('taps and rays follow a container that CSS has transformed', async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 400 });
  const view = await openDrawing(page);
  await view.show([{ Name: 'target', ...square(-3, 2, red), ...pickable }]);
  const transforms = [
    'rotate(90deg)',
    'rotate(200deg) scale(0.8)',
    'scaleX(-1) skewY(15deg)',
    'perspective(400px) rotateY(35deg)',
  ];
  for (const [index, transform] of transforms.entries()) {
    await page.addStyleTag({
      content: `body { padding: 120px 80px; transform: ${transform} } html { overflow: clip }`,
    });
    await view.idle();
    const { left, top, width, height } = patchOf(await screenshotPixels(page), red);
    const [x, y] = [left + width / 2, top + height / 2];
    const located = (await locateEngine(page).pointOf('target'))!;
    expect(Math.hypot(located.x - x, located.y - y), transform).toBeLessThan(2);

    await page.mouse.click(x, y);
    await expect.poll(() => picks(page), transform).toHaveLength(index + 1);
    const [, point] = (await picks(page))[index] as [string, { x: number; y: number }];
    expect(Math.hypot(point.x + 3, point.y - 2), transform).toBeLessThan(0.15);
  }
});

test('a raycast finds the nearest triangle among instances', async ({ page }) => {
  const view = await openDrawing(page);
  const box = (Name: string, Transform: object, more = {}) => ({ Name, Transform, Mesh: { geometry: 'box' }, ...more });
  const crowd = Array.from({ length: 2000 }, (_, index) => box(`crowd ${index}`, { x: 100 + index * 2 }));
  await view.show([
    box('far', { z: -5 }, pickable),
    box('near', { z: 2 }),
    box('hidden', { z: 4 }, { Hidden: {} }),
    box('plank', { x: 10, sx: 6, sy: 0.2, sz: 2 }, { euler: [0, 0, Math.PI / 4] }),
    box('tile', { x: 20, sz: 0 }),
    { Name: 'ring', Transform: { x: 30, sx: 4, sy: 4 }, Mesh: { geometry: 'torus' } },
    { Name: 'back', ...square(40, 0, red), euler: [0, Math.PI, 0] },
    { Name: 'both', Transform: { x: 50 }, Mesh: { geometry: 'plane', material: 'twoSided' }, euler: [0, Math.PI, 0] },
    box('behind', { z: 12 }),
    ...crowd,
  ]);
  const nameAt = async (x: number, y: number) => (await cast(page, fromFront(x, y)))?.name;

  expect(await cast(page, fromFront(0.2, 0.3))).toMatchObject({
    name: 'near',
    point: near(0.2, 0.3, 2.5),
    distance: expect.closeTo(7.5),
  });
  expect(await cast(page, fromFront(0, 0), { onlyPickable: true })).toMatchObject({ name: 'far' });
  expect(await cast(page, { clientX: 120, clientY: 80 })).toMatchObject({ name: 'near', point: near(0, 0, 2.5) });
  expect(await cast(page, { clientX: 5, clientY: 5 })).toBeNull();

  expect(await cast(page, fromFront(12, 2))).toMatchObject({ name: 'plank', point: near(12, 2, 1) });
  expect([await nameAt(12, -2), await nameAt(12, 0)]).toEqual([undefined, undefined]);
  const downward = { origin: { x: 11, y: 5, z: 0 }, direction: { x: 0, y: -1, z: 0 } };
  expect(await cast(page, downward)).toMatchObject({ name: 'plank', distance: expect.closeTo(4 - 0.1 * Math.SQRT2) });

  expect(await cast(page, fromFront(20, 0.1))).toMatchObject({ name: 'tile', distance: expect.closeTo(10) });
  expect([await nameAt(30, 0), await nameAt(31.5, 0.01)]).toEqual([undefined, 'ring']);
  expect([await nameAt(40, 0.1), await nameAt(50, 0.1)]).toEqual([undefined, 'both']);
  expect(await nameAt(100 + 1234 * 2, 0.1)).toBe('crowd 1234');

  await view.dispatch('despawn', 'near');
  await view.idle();
  expect(await nameAt(0, 0)).toBe('far');
  const noDirection = { origin: { x: 0, y: 0, z: 0 }, direction: { x: 0, y: 0, z: 0 } };
  await expect(cast(page, noDirection)).rejects.toThrow(/direction that is not zero/);
});

test('a raycast needs no picture, and follows motion between ticks', async ({ page }) => {
  await page.goto('/fixtures/drawing/');
  await page.addStyleTag({ content: '#game { display: none }' });
  await page.evaluate(() => drawing.start({ sleepOffScreen: false, tickRate: 4 }));
  const view = driveDrawing(page);
  await view.show([{ Name: 'mover', Transform: { x: 4 }, Mesh: { geometry: 'box' }, Hop: { teleport: false } }]);

  // No tick has it anywhere near the middle.
  await expect.poll(async () => (await cast(page, fromFront(0, 0.1)))?.name, { intervals: [0] }).toBe('mover');
  expect(await view.stats()).toMatchObject({ frames: 0 });
});

test('dragging turns an interactive orbit camera, the wheel zooms it, and neither picks', async ({ page }) => {
  const view = await openDrawing(page);
  const face = (color: number, Transform: object, yaw: number) => ({
    ...square(0, 0, color),
    Transform: { ...Transform, sx: 2, sy: 2 },
    euler: [0, yaw, 0],
    ...pickable,
  });
  const orbit = { distance: 11, pitch: 0, interactive: true, maxDistance: 21 };
  await view.load([{ ...camera, OrbitCamera: orbit }, face(red, { z: 1 }, 0), face(green, { x: -1 }, -Math.PI / 2)]);
  await view.until((pixels) => expect(patchOf(pixels, red)).toMatchObject({ width: 40, height: 40 }));

  // Half the canvas's height is a quarter turn.
  await page.mouse.move(110, 80);
  await page.mouse.down();
  await page.mouse.move(190, 80, { steps: 4 });
  await page.mouse.up();
  await view.until((pixels) => expect(patchOf(pixels, green)).toMatchObject({ left: 100, width: 40, height: 40 }));

  await page.mouse.wheel(0, 2000);
  await view.until((pixels) => {
    expect(patchOf(pixels, green)).toMatchObject({ width: 20, height: 20 });
    expect(seenAt(pixels, 0.8, 0)).toBe(neutral);
  });

  // With the container on its side, the picture's left is up the page.
  await page.addStyleTag({ content: '#game { rotate: 90deg }' });
  await page.mouse.move(120, 120);
  await page.mouse.down();
  await page.mouse.move(120, 40, { steps: 4 });
  await page.mouse.up();
  await view.until((pixels) => expect(patchOf(pixels, red)).toMatchObject({ width: 20, height: 20 }));
  expect(await picks(page)).toEqual([]);
});

import type { Page } from '@playwright/test';
import { camera, openDrawing, patchOf, square, viewport } from './support/drawing-page.ts';
import { expect, screenshotPixels, test, unseen } from './support/index.ts';

test.use({ viewport });

const [red, green, blue, yellow] = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00];

/** A small block of colour, which stands on its anchor. */
const label = (attributes: string) => `<i ${attributes} style="width: 4px; height: 4px; background: #ff0"></i>`;

/** Lays bound HTML over the canvas. */
const addUI = (page: Page, html: string) =>
  page.evaluate((innerHTML) => {
    const root = document.body.appendChild(Object.assign(document.createElement('div'), { innerHTML }));
    drawing.engine.bind(root);
  }, html);

/** Waits until the label's foot is on the middle of a square, or that many pixels above it. */
async function expectOn(page: Page, color: number, { labelColor = yellow, above = 0 } = {}) {
  await expect(async () => {
    const pixels = await screenshotPixels(page);
    const [thing, tag] = [patchOf(pixels, color), patchOf(pixels, labelColor)];
    expect(Math.min(thing.count, tag.count)).toBeGreaterThan(0);
    expect(Math.abs(tag.left + tag.width / 2 - (thing.left + thing.width / 2))).toBeLessThanOrEqual(1);
    expect(Math.abs(tag.top + tag.height + above - (thing.top + thing.height / 2))).toBeLessThanOrEqual(1);
  }).toPass({ intervals: [0], timeout: 30_000 });
}

for (const site of ['isolated', 'plain'] as const) {
  test(`a label sits on its entity and follows it, the camera and the canvas (${site})`, async ({ page, origins }) => {
    const view = await openDrawing(page, { origin: origins[site] });
    await view.show([
      { Name: 'base', Transform: { x: -2 } },
      { Name: 'ship', parent: 'base', ...square(-1, 1, red) },
    ]);
    await addUI(page, label('data-anchor="ship"'));
    await expectOn(page, red);

    await view.dispatch('add', ['base', { Transform: { x: 3, y: -2, z: 3 } }]);
    await view.dispatch('add', ['ship', { Tint: green }]);
    await expectOn(page, green);

    await view.dispatch('add', [
      'camera',
      { Transform: { x: 1, z: 11 }, Camera: { minAspect: 1.4 }, euler: [0.1, 0.1, 0] },
    ]);
    await page.addStyleTag({ content: '#game { width: 180px }' });
    await view.dispatch('add', ['ship', { Tint: blue }]);
    await expectOn(page, blue);
  });
}

test('a label is placed for an orthographic camera and for the default one, with its offset', async ({ page }) => {
  const view = await openDrawing(page);
  await addUI(page, label('data-anchor="ship" data-anchor-offset="0 1 0"'));
  const flat = { Transform: { x: 1, z: 30 }, Camera: { projection: 'orthographic', size: 8, minAspect: 3 } };
  await view.load([flat, { Name: 'ship', ...square(-3, 2, red, 2) }]);
  await expectOn(page, red, { above: 10 });

  await page.locator('i').evaluate((element) => element.remove());
  await addUI(page, label('data-anchor="ship"'));
  await view.load([{ Name: 'ship', ...square(2, 1, green) }]);
  await expectOn(page, green);
});

test('a label hides while its entity is behind the camera, hidden or gone', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([{ Name: 'ship', ...square(1, 1, red) }]);
  await addUI(page, label('data-anchor="ship"'));
  const steps = [
    [
      ['add', ['ship', { Transform: { z: 15 } }]],
      ['add', ['ship', { Transform: { z: 0 } }]],
    ],
    [
      ['add', ['ship', { Hidden: {} }]],
      ['remove', ['ship', 'Hidden']],
    ],
    [
      ['despawn', 'ship'],
      ['spawn', [{ Name: 'ship', ...square(-2, 0, red) }]],
    ],
  ] as const;

  for (const [away, back] of steps) {
    await expect(page.locator('i')).toBeVisible();
    await view.dispatch(...away);
    await expect(page.locator('i')).toBeHidden();
    await view.dispatch(...back);
  }
  await expectOn(page, red);
});

test("a scene's label stays on its own entity under an overlay that has one of the same name", async ({ page }) => {
  await openDrawing(page);
  const [under, over] = [square(-3, 1, red), square(3, -1, green)].map((ship) => ({
    things: [camera, { Name: 'ship', ...ship }],
  }));
  await page.evaluate((params) => drawing.engine.scenes.load('drawing/labelled', { params }), under);
  await page.evaluate((params) => drawing.engine.scenes.push('drawing/overlay', { params }), over);
  await addUI(page, '<i data-anchor="ship" style="width: 4px; height: 4px; background: #00f"></i>');
  await expectOn(page, green, { labelColor: blue });
  await expectOn(page, red);
});

test('rows of a list follow entities by ref, also while paused', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([
    { Name: 'a', ...square(-3, 1, red) },
    { Name: 'b', ...square(2, -2, green) },
  ]);
  const crew = await page.evaluateHandle(() => {
    const { engine } = drawing;
    const list = ['a', 'b'].map((name) => ({ ref: engine.world.find(name) }));
    engine.registerReadSource('crew', () => list);
    engine.pause();
    return list;
  });
  await page.addStyleTag({ content: 'i + i { background: #00f !important }' });
  await addUI(page, `<div data-each="{crew}">${label('data-anchor="{item.ref}"')}</div>`);
  await expectOn(page, red);
  await expectOn(page, green, { labelColor: blue });

  await crew.evaluate((list) => list.shift());
  await expect(page.locator('i')).toHaveCount(1);
  await expectOn(page, green);
});

test('a label with an inset stays inside it, and hides when its entity leaves the picture', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([{ Name: 'ship', ...square(1, 1, red) }]);
  const leader =
    '<b style="position: absolute; inset: 0; translate: calc(-1 * var(--anchor-shift-x)) calc(-1 * var(--anchor-shift-y)); background: #ff0"></b>';
  const inset = `2 ${viewport.width - 6} ${viewport.height - 6} 2`;
  await addUI(page, `<i data-anchor="ship" data-anchor-inset="${inset}" style="width: 4px; height: 4px">${leader}</i>`);
  await expectOn(page, red);
  expect(await page.locator('i').boundingBox()).toMatchObject({ x: 2, y: 2 });

  await view.dispatch('add', ['ship', { Transform: { x: 50 } }]);
  await expect(page.locator('i')).toBeHidden();
});

test('a label fades behind what is opaque in its view, and is not its own', unseen, async ({ page }) => {
  const view = await openDrawing(page);
  const cover = (x: number, material = 'unlit') => ({ Transform: { x, z: 1 }, Mesh: { geometry: 'plane', material } });
  const names = ['walled', 'glazed', 'own', 'onFloor', 'layered', 'wired'];
  await view.show([
    ...names.map((Name, index) => ({ Name, ...square(index * 2 - 5, 0, red) })),
    // Enough triangles to need a tree.
    { Name: 'wall', Transform: { x: -4.5, z: 1 }, Mesh: { geometry: 'sphere' } },
    cover(-2.7, 'glass'),
    { Name: 'arm', parent: 'own' },
    { Name: 'shield', parent: 'arm', ...cover(0) },
    { ...cover(2.7), RenderLayers: 'map' },
    cover(4.5, 'wire'),
    {
      Name: 'map',
      Transform: { z: 10 },
      Camera: { projection: 'orthographic', size: 12 },
      CameraLayers: { sees: 'map' },
      Viewport: { y: 0, height: 0.3, x: 0, width: 1 },
    },
  ]);
  const tag = (name, more = '') => label(`id="${name}" data-anchor="${name}" data-anchor-occlude ${more}`);
  const inMap = label('id="inMap" data-anchor="layered" data-anchor-occlude data-anchor-camera="map"');
  await page.addStyleTag({ content: 'i { transition: opacity 0.05s } #inMap { --anchor-occluded-opacity: 0.25 }' });
  await addUI(page, inMap + names.map((name) => tag(name)).join(''));
  const occluded = () => page.locator('[data-occluded]').evaluateAll((all) => all.map(({ id }) => id));
  await expect.poll(occluded).toEqual(['inMap', 'walled']);
  await expect(page.locator('#walled')).toHaveCSS('opacity', '0');
  await expect(page.locator('#inMap')).toHaveCSS('opacity', '0.25');

  await page.evaluate(() =>
    addEventListener('transitionend', ({ target }) => ((target as HTMLElement).title = 'faded')),
  );
  await view.dispatch('add', ['wall', { Hidden: {} }]);
  await view.dispatch('remove', ['shield', 'Parent']);
  await view.dispatch('add', ['shield', { Transform: { x: -0.9, z: 1 } }]);
  await expect.poll(occluded).toEqual(['inMap', 'own']);
  await expect(page.locator('#walled')).toHaveAttribute('title', 'faded');
  await expect(page.locator('#walled')).toHaveCSS('opacity', '1');

  await test.step('a paused world is looked at too', async () => {
    await page.evaluate(() => {
      const { engine } = drawing;
      engine.pause();
      engine.world.despawn(engine.world.find('shield'));
    });
    await expect.poll(occluded).toEqual(['inMap']);
  });
});

test('labels shrink with depth, within limits, and nearer ones lie on top', unseen, async ({ page, expectError }) => {
  const view = await openDrawing(page);
  const depths = { near: 2, middle: 20, far: 100 };
  await view.show([
    ...Object.entries(depths).map(([Name, depth]) => ({ Name, Transform: { z: 10 - depth } })),
    { Name: 'edge', Transform: { x: 11.9, y: 7.9, z: -10 } },
  ]);
  const tag = (name, more = '') =>
    `<i id="${name}" data-anchor="${name}" data-anchor-scale="10 0.25 1.5" ${more} style="width: 40px; height: 20px"></i>`;
  const tags =
    Object.keys(depths)
      .map((name) => tag(name))
      .join('') + tag('edge', 'data-anchor-inset="4"');
  await addUI(page, `<div style="position: absolute; inset: 0; z-index: 0">${tags}</div>`);
  const boxes = () =>
    page
      .locator('i')
      .evaluateAll((all) =>
        all
          .map((one) => one.getBoundingClientRect())
          .map(({ left, top, width, height }) => [left, top, width, height].map(Math.round)),
      );
  // The middle of the picture is at (120, 80).
  await expect.poll(boxes).toEqual([
    [90, 50, 60, 30],
    [110, 70, 20, 10],
    [115, 75, 10, 5],
    [216, 4, 20, 10],
  ]);
  const stack = await page.evaluate(() =>
    document
      .elementsFromPoint(120, 78)
      .slice(0, 3)
      .map(({ id }) => id),
  );
  expect(stack).toEqual(['near', 'middle', 'far']);

  await view.dispatch('add', ['camera', { Camera: { projection: 'orthographic' } }]);
  await expect(page.locator('#far')).toHaveCSS('scale', '1');

  expectError(/BAD_BINDING.*data-anchor-scale must be a distance above 0/);
  await addUI(page, label('data-anchor="far" data-anchor-scale="10 2"'));
});

import {
  camera,
  channels,
  colorDistance,
  neutral,
  openDrawing,
  patchOf,
  seenAt,
  square,
  viewport,
} from './support/drawing-page.ts';
import { expect, test, type Pixels } from './support/index.ts';

test.use({ viewport });

const [white, red, green, blue] = [0xffffff, 0xff0000, 0x00ff00, 0x0000ff];
const wall = { Transform: { sx: 12, sy: 8 }, Mesh: { geometry: 'plane', material: 'matte' } };
const brightness = (pixels: Pixels, x: number, y: number) => channels(seenAt(pixels, x, y))[1];

function expectNear(actual: number, expected: number, tolerance = 3) {
  expect(colorDistance(actual, expected), `${actual.toString(16)} for ${expected.toString(16)}`).toBeLessThanOrEqual(
    tolerance,
  );
}

for (const [transport, site] of [
  ['shared', 'isolated'],
  ['transfer', 'plain'],
] as const) {
  test(`tints are exact, and follow changes, hiding and despawning (${transport})`, async ({ page, origins }) => {
    const view = await openDrawing(page, { origin: origins[site] });
    expect(await page.evaluate(() => drawing.engine.transport)).toBe(transport);
    const row = (pixels: Pixels) => [-4, -2, 0, 2, 4].map((x) => seenAt(pixels, x, 0));
    await view.show([
      { Name: 'a', ...square(-4, 0, 0xff8800) },
      { Name: 'b', ...square(-2, 0, 0x010a80) },
      { ...square(2, 0, 0x7f7f7f), parent: 'b' },
      { ...square(2, 0, 0x40c0ff), Mesh: { geometry: 'plane', material: 'yellow' } },
      { Name: 'c', ...square(4, 0, green), Hidden: {} },
    ]);
    await view.until((pixels) => expect(row(pixels)).toEqual([0xff8800, 0x010a80, 0x7f7f7f, 0x40c000, neutral]));

    await view.dispatch('add', ['a', { Tint: 0x123456 }]);
    await view.dispatch('add', ['b', { Hidden: {} }]);
    await view.dispatch('remove', ['c', 'Hidden']);
    await view.until((pixels) => expect(row(pixels)).toEqual([0x123456, neutral, neutral, 0x40c000, green]));

    await view.dispatch('despawn', 'a');
    await view.until((pixels) => expect(row(pixels)).toEqual([neutral, neutral, neutral, 0x40c000, green]));
  });
}

test('every shape draws, with its own outline', async ({ page }) => {
  // The share of a unit square that each one covers from the front.
  const areas = {
    box: 1,
    sphere: 0.785,
    icosahedron: 0.59,
    plane: 1,
    cylinder: 1,
    cone: 0.5,
    capsule: 0.446,
    torus: 0.589,
    vase: 0.65,
    wedge: 0.5,
  };
  const names = [...Object.keys(areas), 'sail', 'flag'];
  const place = (index: number) => ({ x: (index % 4) * 2.8 - 4.2, y: 2.5 - Math.floor(index / 4) * 2.5 });
  const tint = (index: number) => (index < 10 ? 0xff0080 + index * 0x1800 : white);
  const view = await openDrawing(page, { antialias: false });
  await view.load([
    // From so far away there is no perspective.
    { Transform: { z: 1000 }, Camera: { fov: (Math.atan(0.004) * 360) / Math.PI, near: 900 } },
    ...names.map((geometry, index) => ({
      Transform: { ...place(index), sx: 2, sy: 2, sz: 2 },
      Mesh: { geometry, material: 'unlit' },
      Tint: tint(index),
    })),
  ]);

  await view.until((pixels) => {
    const area = (color: number) => patchOf(pixels, color).count / 40 ** 2;
    Object.entries(areas).forEach(([name, share], index) => expect(area(tint(index)), name).toBeCloseTo(share, 1));
    expect(area(0x3366cc), 'triangles').toBeCloseTo(0.5, 1);
    expect([area(red), area(green)], 'group').toEqual([0.5, 0.5]);
  });
});

test('materials honour their options', async ({ page }) => {
  const view = await openDrawing(page);
  const thing = (x: number, y: number, geometry: string, material: string) => ({
    Transform: { x, y, sx: 2, sy: 2, sz: 2 },
    Mesh: { geometry, material },
  });
  const turnedAway = { euler: [0, Math.PI, 0] };
  await view.show(
    [
      { Transform: { z: 1 }, Light: { type: 'directional' } },
      thing(-4.5, 2.5, 'plane', 'glowing'),
      thing(-1.5, 2.5, 'plane', 'glass'),
      { ...thing(1.5, 2.5, 'plane', 'twoSided'), ...turnedAway },
      { ...thing(4.5, 2.5, 'plane', 'unlit'), ...turnedAway },
      { ...thing(-4.5, -2.5, 'plane', 'wire'), Tint: green },
      thing(0, 0, 'sphere', 'polished'),
      thing(0, -2.5, 'plane', 'metal'),
    ],
    { background: 0 },
  );
  await view.until((pixels) => {
    expectNear(seenAt(pixels, -4.5, 2.5), 0x2080c0);
    expectNear(seenAt(pixels, -1.5, 2.5), 0x808080);
    expect([seenAt(pixels, 1.5, 2.5), seenAt(pixels, 4.5, 2.5)]).toEqual([white, 0]);
    const acrossWire = Array.from({ length: 50 }, (_, step) => brightness(pixels, -5.725 + step / 20, -3));
    const lines = acrossWire.filter((value, step) => value > 50 && !(acrossWire[step - 1] > 50));
    expect(lines, 'two sides and a diagonal').toHaveLength(3);
    expect(brightness(pixels, 0, 0), 'a white highlight on red').toBeGreaterThan(150);
    expect(brightness(pixels, 0.7, 0)).toBeLessThan(40);
    expect(brightness(pixels, 0, -2.5), 'a metal reflects only its own colour').toBeLessThan(10);
  });

  const shades = (pixels: Pixels, x: number) =>
    new Set(Array.from({ length: 50 }, (_, step) => brightness(pixels, x - 1.25 + step / 20, 0.1))).size;
  const ball = (x: number, material: string) => ({
    Transform: { x, sx: 3, sy: 3, sz: 3 },
    Mesh: { geometry: 'sphere', material },
  });
  await view.show([ball(-4, 'unlit'), ball(0, 'matte'), ball(4, 'faceted')], { background: red });
  await view.until((pixels) => {
    expect([seenAt(pixels, 0, 3), shades(pixels, -4)]).toEqual([red, 1]);
    expect(shades(pixels, 4), 'flat shading').toBeGreaterThan(5);
    expect(shades(pixels, 0), 'smooth shading, under the default lights').toBeGreaterThan(shades(pixels, 4) * 1.3);
  });
});

test('each type of light shines as it says', async ({ page }) => {
  const view = await openDrawing(page);
  const expectWall = (color: number) => view.until((pixels) => expectNear(seenAt(pixels, 3, 1), color));

  await view.show([wall, { Name: 'light', Transform: { z: 5 }, Light: { type: 'directional' } }]);
  await expectWall(white);
  const relight = (Light: object, Transform = {}) => view.dispatch('add', ['light', { Light, Transform }]);

  // At 60° a surface gets half the light, which is 0xbc in sRGB.
  await relight({ type: 'directional', color: green }, { x: Math.sqrt(3), z: 1 });
  await expectWall(0x00bc00);
  await relight({ type: 'ambient', color: 0xff8040 });
  await expectWall(0xff8040);
  await relight({ type: 'ambient', intensity: 0.5 });
  await expectWall(0xbcbcbc);
  await relight({ type: 'hemisphere', color: red, groundColor: blue });
  await expectWall(0xbc00bc);

  await relight({ type: 'point', color: green, intensity: 4 }, { x: 3, z: 2 });
  await view.until((pixels) => {
    expectNear(seenAt(pixels, 3, 0), green);
    expectNear(seenAt(pixels, -1, 0), 0x005400);
  });
  await relight({ type: 'point', color: red, intensity: 4, range: 4 }, { x: 3, z: 2 });
  await view.until((pixels) => {
    expectNear(seenAt(pixels, 3, 0), 0xf10000);
    expectNear(seenAt(pixels, -1, 0), 0);
  });

  await relight({ type: 'spot', color: blue, intensity: 100, angle: 0.2 }, { z: 4 });
  await view.dispatch('add', ['light', { euler: [0, Math.atan(3 / 4), 0] }]);
  await view.until((pixels) => expect([-3, 0, 3].map((x) => seenAt(pixels, x, 0))).toEqual([blue, 0, 0]));

  await view.dispatch('spawn', [{ Light: { type: 'ambient', color: red } }]);
  await view.dispatch('add', ['light', { Hidden: {} }]);
  await view.until((pixels) => expect(seenAt(pixels, -3, 0)).toBe(red));
});

test('a rotated, stretched instance is placed and lit by its true shape', async ({ page }) => {
  const view = await openDrawing(page);
  await view.show([
    { Transform: { z: 1 }, Light: { type: 'directional' } },
    // Stretching a 45° slope to 1 in √3 leaves its normal 60° from the light.
    { Transform: { x: -3, sx: 2, sy: 1, sz: Math.sqrt(3) }, Mesh: { geometry: 'ramp', material: 'matte' } },
    { Transform: { y: -3, sz: 0 }, Mesh: { geometry: 'box', material: 'matte' } },
    { ...square(3, 0, red), Transform: { x: 3, sx: 4, sy: 0.5 }, euler: [0, 0, Math.PI / 4] },
  ]);
  await view.until((pixels) => {
    expectNear(seenAt(pixels, -3, 0), 0xbcbcbc);
    expect(seenAt(pixels, 0, -3), 'a box squashed flat').toBe(white);
    expect([seenAt(pixels, 4, 1), seenAt(pixels, 4, -1)]).toEqual([red, neutral]);
  });
});

test('the camera is the one with the highest priority, or a default', async ({ page }) => {
  const view = await openDrawing(page);
  const expectCentre = (color: number) => view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(color));
  await view.load([square(0, 0, red), square(50, 0, green, 2), square(100, 0, blue)]);
  await expectCentre(red);

  await view.dispatch('spawn', [
    { Name: 'high', Transform: { x: 100, z: 10 }, Camera: { priority: 2, far: Infinity } },
    { ...camera, Transform: { x: 50, z: 10 } },
  ]);
  await expectCentre(blue);
  await view.dispatch('despawn', 'high');
  await view.until((pixels) => expect(patchOf(pixels, green)).toMatchObject({ width: 40, height: 40 }));

  await view.dispatch('add', ['camera', { Camera: { ...camera.Camera, minAspect: 3 } }]);
  await view.until((pixels) => expect(patchOf(pixels, green)).toMatchObject({ width: 20, height: 20 }));
});

test('the environment gives a gradient that follows the view, and fog', async ({ page }) => {
  const view = await openDrawing(page);
  const background = { top: 0x2040c0, horizon: 0xc0c0c0, bottom: 0x402000 };
  await view.show([square(4, 0, red)], { background });
  await view.until((pixels) => {
    expectNear(seenAt(pixels, 0, 0), background.horizon);
    expectNear(seenAt(pixels, 0, 3.9), 0x6174c0);
    expect(seenAt(pixels, 4, 0)).toBe(red);
    const alongHorizon = Array.from({ length: 20 }, (_, step) => seenAt(pixels, step / 20, 0));
    expect(new Set(alongHorizon).size, 'dithering').toBeGreaterThan(2);
  });
  await view.dispatch('add', ['camera', { euler: [Math.PI / 2, 0, 0] }]);
  await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), background.top));
  await view.dispatch('add', ['camera', { euler: [-Math.PI / 2, 0, 0] }]);
  await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), background.bottom));

  // Each is placed to be seen at `x`, whatever its distance.
  const at = (x: number, distance: number, material = 'unlit') => ({
    Transform: { x: (x * distance) / 10, z: 10 - distance, sx: distance / 10, sy: distance / 10 },
    Mesh: { geometry: 'plane', material },
  });
  const fog = { color: 0x0000ff, near: 10, far: 30 };
  await view.show([at(-3, 5), at(-1, 20), at(1, 40), at(3, 40, 'fogless')], { fog });
  await view.until((pixels) => {
    [white, 0x8080ff, blue, white].forEach((color, index) => expectNear(seenAt(pixels, index * 2 - 3, 0), color));
  });
});

test('worlds are drawn bottom first, and with alpha the page shows through', async ({ page }) => {
  const view = await openDrawing(page, { alpha: true });
  const row = (pixels: Pixels) => [0, 1.5, 4].map((x) => seenAt(pixels, x, 0));
  const push = (environment: object) =>
    page.evaluate((params) => drawing.engine.scenes.push('drawing/overlay', { params }), {
      things: [camera, { ...square(0, 0, green), Transform: { z: -5 } }],
      environment,
    });
  const pop = () => page.evaluate(() => drawing.engine.scenes.pop());
  const pageColor = 0xff00ff;

  await view.show([square(0, 0, red, 4)]);
  await push({});
  await view.until((pixels) => expect(row(pixels)).toEqual([green, red, pageColor]));
  await pop();
  await view.until((pixels) => expect(row(pixels)).toEqual([red, red, pageColor]));
  await push({ background: blue });
  await view.until((pixels) => expect(row(pixels)).toEqual([green, blue, blue]));
});

test('a bad geometry or material is named once, and the rest still draws', async ({ page, expectError }) => {
  expectError(/BAD_VALUE on render: Geometry "broken".*radius must be a number above 0/);
  expectError(/BAD_VALUE on render: Material "broken".*opacity must be a number from 0 to 1/);
  const errors: string[] = [];
  page.on('console', (message) => message.text().startsWith('BAD_VALUE') && errors.push(message.text()));
  const view = await openDrawing(page);
  await view.show([
    { Mesh: { geometry: 'broken', material: 'lit' } },
    { Mesh: { geometry: 'broken', material: 'matte' } },
    { Mesh: { geometry: 'box', material: 'broken' } },
    square(3, 0, red),
  ]);
  await view.until((pixels) => expect([seenAt(pixels, 0, 0), seenAt(pixels, 3, 0)]).toEqual([neutral, red]));
  await view.idle();
  expect(errors).toHaveLength(2);
});

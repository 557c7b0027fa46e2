import type { Page } from '@playwright/test';
import { cornersPng, panoramaHdr } from './support/asset-files.ts';
import { channels, colorDistance, openDrawing, patchOf, seenAt, square, viewport } from './support/drawing-page.ts';
import { test } from './support/file-server.ts';
import { differingShare, expect, type Pixels } from './support/index.ts';

test.use({ viewport });

const [black, white, red, green, blue] = [0, 0xffffff, 0xff0000, 0x00ff00, 0x0000ff];

/** Shows 20 pixels a unit at any depth. */
const flatCamera = { Name: 'camera', Transform: { z: 10 }, Camera: { projection: 'orthographic', size: 8 } };
const wall = { Transform: { sx: 30, sy: 30 }, Mesh: { geometry: 'plane', material: 'matte' } };
const sheet = (x: number, y: number, z: number, material: string, Tint = white, size = 1) => ({
  Transform: { x, y, z, sx: size, sy: size },
  Mesh: { geometry: 'plane', material },
  Tint,
});
/** Throws a shadow on the wall as far below a thing as the thing is from the wall. */
const sun = (options = {}) => ({
  Name: 'sun',
  Transform: { y: 1, z: 1 },
  Light: { shadows: true, shadowSize: 20, shadowResolution: 256, ...options },
});
const brightness = (pixels: Pixels, x: number, y: number) => channels(seenAt(pixels, x, y))[1];

function expectNear(actual: number, expected: number, tolerance = 3) {
  const message = `${actual.toString(16)} for ${expected.toString(16)}`;
  expect(colorDistance(actual, expected), message).toBeLessThanOrEqual(tolerance);
}

function middleOf(pixels: Pixels, color: number) {
  const { left, width } = patchOf(pixels, color);
  return left + width / 2;
}

const push = (page: Page, things: object[], environment: object) =>
  page.evaluate((params) => drawing.engine.scenes.push('drawing/overlay', { params }), {
    things,
    environment,
  } as never);

test.describe('shadows', () => {
  test('fall from a sun as materials say, in the shape of a cut-out texture', async ({ page, files }) => {
    const view = await openDrawing(page);
    await view.setAssets({ image: files.add('image.png', cornersPng(undefined, [255, 0, 0, 255])) });
    const casters = ['unlit', 'castless', 'glass', 'tintedGlass', 'unlit'];
    await view.load([
      ...[flatCamera, wall, sun()],
      ...casters.map((material, index) => sheet(index * 1.5 - 5, 2, 2, material)),
      sheet(1, 0, 0.1, 'shadeless'),
      sheet(4, 2, 2, 'cutOut', white, 2),
    ]);
    const inShadow = (pixels: Pixels, x: number, y = 0) => seenAt(pixels, x, y) === black;
    const pixels = await view.until((now) => expect(inShadow(now, -5)).toBe(true));
    expect([-3.5, -2, -0.5, 1].map((x) => inShadow(pixels, x))).toEqual([false, false, true, false]);
    const quarters = [0.5, -0.5].flatMap((y) => [3.5, 4.5].map((x) => inShadow(pixels, x, y)));
    expect(quarters).toEqual([true, false, false, true]);

    const { textures } = await view.stats();
    await view.dispatch('add', ['sun', { Light: { shadows: false } }]);
    await view.until((now) => expect(inShadow(now, -5)).toBe(false));
    expect((await view.stats()).textures).toBeLessThan(textures);
  });

  test('from each kind of light start at the foot of a box, and speckle nothing', async ({ page }) => {
    const view = await openDrawing(page);
    const box = { Transform: { z: 0.5 }, Mesh: { material: 'matte' } };
    for (const light of [{ type: 'directional' }, { type: 'spot', angle: 1 }, { type: 'point' }]) {
      const lamp = (shadows: boolean) => ({
        Transform: { y: 3, z: 3 },
        euler: [-Math.PI / 4, 0, 0] as [number, number, number],
        Light: { ...light, intensity: light.type === 'directional' ? 1 : 8, shadows },
      });
      await view.load([flatCamera, wall, box, lamp(false)]);
      const plain = await view.until((pixels) => expect(brightness(pixels, 0, -0.62)).toBeGreaterThan(60));
      await view.load([flatCamera, wall, box, lamp(true)]);
      const shaded = await view.until((pixels) => expect(seenAt(pixels, 0, -0.62), light.type).toBe(black));
      const upperHalf = ({ width, data }: Pixels) => ({ width, height: 80, data: data.subarray(0, width * 80 * 4) });
      // The soft edge may darken one row of pixels where the box meets the wall.
      expect(differingShare(upperHalf(plain), upperHalf(shaded), 2), light.type).toBeLessThan(0.0015);
    }
  });

  test('keep pace with what casts them between ticks', async ({ page }) => {
    const view = await openDrawing(page, { tickRate: 2, antialias: false });
    await view.load([flatCamera, wall, sun(), { ...sheet(4, 2, 2, 'unlit', red), Hop: {} }]);
    await view.until((pixels) => expect(patchOf(pixels, black).count).toBeGreaterThan(100));
    const seen = await view.film(
      (pixels) => [middleOf(pixels, red), middleOf(pixels, black)],
      (places) => places.filter(([x]) => Math.abs(x - 120) < 60).length >= 4,
    );
    for (const [caster, shadow] of seen) expect(Math.abs(caster - shadow)).toBeLessThanOrEqual(2);
  });

  test("cover what the camera circles, however far off, and a world's fifth light has none", async ({
    page,
    expectError,
  }) => {
    const view = await openDrawing(page);
    const circling = { ...flatCamera, OrbitCamera: { center: [500, 300, 0], distance: 100, pitch: 0 } };
    const things = [circling, sheet(500, 300, 0, 'matte', white, 30), sheet(500, 302, 2, 'unlit')];
    await view.load([...things, sun()]);
    await view.until((pixels) => expect([seenAt(pixels, 0, 0), brightness(pixels, 2, 0) > 100]).toEqual([black, true]));

    expectError(/LIMIT_EXCEEDED on render: Only 4 lights/);
    await view.load([...things, ...Array.from({ length: 5 }, () => ({ ...sun({ intensity: 0.1 }), Name: '' }))]);
    await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), 0x4b4b4b));
  });
});

test('see-through things mix from back to front, within a look and between looks, as they move', async ({ page }) => {
  const view = await openDrawing(page);
  const things = [
    { ...sheet(0, 0, 3, 'glass', red), Name: 'red' },
    sheet(0, 0, 1, 'glass', blue),
    { ...sheet(0, 0, 2, 'tintedGlass', green), Name: 'green' },
  ];
  await view.load([flatCamera, ...things], { background: black });
  await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), 0x804020));
  await view.dispatch('add', ['camera', { Transform: { z: 9 } }]);
  await view.dispatch('despawn', 'green');
  await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), 0x800040));
  expect((await view.stats()).drawCalls).toBe(1);
  await view.dispatch('add', ['red', { Transform: { z: -1 } }]);
  await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), 0x400080));
});

test('mirrored see-through things keep their order, their front and their light', async ({ page }) => {
  const view = await openDrawing(page);
  const scaled = (thing, scale) => ({ ...thing, Transform: { ...thing.Transform, ...scale } });
  const pair = (x: number, near: object, far: object) => [
    scaled(sheet(x, 2, 2, 'glass', red), near),
    scaled(sheet(x, 2, 1, 'glass', blue), far),
  ];
  const pairs = [pair(-4, {}, { sx: -1 }), pair(-2, { sy: -1 }, {}), pair(0, {}, { sx: -1, sz: 0 })];
  const facingAway = scaled(sheet(2, 2, 0, 'glass'), { sz: -1 });
  await view.load([flatCamera, ...pairs.flat(), facingAway], { background: black });
  await view.until((pixels) => {
    for (const x of [-4, -2, 0]) expectNear(seenAt(pixels, x, 2), 0x800040);
    expect(seenAt(pixels, 2, 2)).toBe(black);
  });
  expect((await view.stats()).drawCalls).toBe(1);

  // Each sheet shows the camera a side that the sun is on, and an opaque one after them still has its back culled.
  const lit = [{}, { sx: -1 }].map((scale, x) => scaled(sheet(x * 2 - 4, 0, 0, 'frosted'), scale));
  const twoSided = [{ sx: -1 }, { sz: -1 }].map((scale, x) => scaled(sheet(x * 2, 0, 0, 'frostedTwoSided'), scale));
  const opaque = { ...sheet(4, 0, 0, 'unlit'), euler: [0, Math.PI, 0] as never, Hop: { teleport: true } };
  await view.load([flatCamera, { Transform: { z: 1 }, Light: {} }, ...lit, ...twoSided, opaque], { background: black });
  await view.idle();
  await view.until((pixels) => {
    for (const x of [-4, -2, 0, 2]) expectNear(seenAt(pixels, x, 0), 0x808080);
    expect(seenAt(pixels, 4, 0)).toBe(black);
  });
});

test("a map's alpha blends if the material is transparent", async ({ page, files }) => {
  const view = await openDrawing(page);
  await view.setAssets({ image: files.add('image.png', cornersPng([red, red, red, red], [255, 128, 0, 64])) });
  await view.load([flatCamera, sheet(-3, 0, 0, 'decal', white, 4), sheet(3, 0, 0, 'pictured', white, 4)], {
    background: blue,
  });
  const quarters = (pixels: Pixels, middle: number) =>
    [1, -1].flatMap((y) => [-1, 1].map((x) => seenAt(pixels, middle + x, y)));
  await view.until((pixels) => {
    quarters(pixels, -3).forEach((color, at) => expectNear(color, [red, 0x80007f, blue, 0x4000bf][at]));
    expect(quarters(pixels, 3)).toEqual([red, red, red, red]);
  });
});

test('added light sums with what is behind it, and sinks into fog', async ({ page }) => {
  const view = await openDrawing(page);
  const sparks = [sheet(0, 0, 1, 'spark', '#400000'), sheet(0, 0, 2, 'spark', 0x404000), sheet(2, 0, -50, 'spark')];
  await view.load([flatCamera, ...sparks], {
    background: '#101080',
    fog: { color: 'rgb(16 16 128)', near: 20, far: 40 },
  });
  const pixels = await view.until((now) => expectNear(seenAt(now, 0, 0), 0x905080));
  expect(seenAt(pixels, 2, 0)).toBe(0x101080);
});

test('a mirrored mesh shows its outside, beside others of its look', async ({ page }) => {
  const view = await openDrawing(page);
  const ball = (x: number, sx: number) => ({ Transform: { x, sx, sy: 2, sz: 2 }, Mesh: { geometry: 'sphere' } });
  // The square is inside the ball, where only a ball with no front would show it.
  const scene = (sx: number) => [flatCamera, ball(-3, 2), ball(3, sx), square(3, 0, red)];
  await view.load(scene(2), { background: blue });
  const plain = await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(blue));
  await view.load([...scene(-2), square(0, 3, green, 0.2)], { background: blue });
  const mirrored = await view.until((pixels) => expect(seenAt(pixels, 0, 3)).toBe(green));
  expect(differingShare(plain, mirrored)).toBeLessThan(0.002);
});

test('an orthographic camera keeps sizes, widens, picks and sees a sky', async ({ page, files }) => {
  const view = await openDrawing(page);
  await view.setAssets({ sky: files.add('sky.hdr', panoramaHdr()) });
  const things = [flatCamera, sheet(-3, 2, 5, 'unlit', red), { ...sheet(4, -1, -500, 'unlit', green), Name: 'far' }];
  await view.load(things, { background: { top: white, horizon: 0x808080, bottom: black } });
  const pixels = await view.until((now) => expect(patchOf(now, red)).toMatchObject({ left: 50, top: 30, count: 400 }));
  expect(patchOf(pixels, green)).toMatchObject({ left: 190, top: 90, count: 400 });
  expect([3.9, 0, -3.9].map((y) => Math.round(brightness(pixels, 0, y) / 43))).toEqual([5, 3, 1]);

  const hit = (await page.evaluate(() => drawing.engine.raycast({ clientX: 205, clientY: 100 })))!;
  expect(await view.dispatch('nameOf', hit.entity)).toBe('far');
  expect(hit.point).toEqual({ x: expect.closeTo(4.25), y: expect.closeTo(-1), z: expect.closeTo(-500) });

  await view.dispatch('add', ['camera', { Camera: { ...flatCamera.Camera, minAspect: 3 } }]);
  await view.until((now) => expect(patchOf(now, red)).toMatchObject({ left: 85, top: 55, count: 100 }));

  await view.load([flatCamera], { background: { image: 'sky' } });
  await view.until((now) => expect([seenAt(now, -5, 3), seenAt(now, 5, -3)]).toEqual([0xbc0000, blue]));
});

test.describe('tone mapping and bloom', () => {
  const lamp = sheet(0, 0, 0, 'lamp');

  test('are fetched and allocated only while used, and alone change nothing', async ({ page }) => {
    const fetched: string[] = [];
    page.context().on('request', (request) => request.url().includes('post-pass') && fetched.push(request.url()));
    const view = await openDrawing(page);
    const things = [
      flatCamera,
      { ...square(0, 0, red, 3), euler: [0, 0, 0.3] as never },
      sheet(1, 1, 1, 'glass', green, 3),
    ];
    const sky = {
      background: { top: blue, horizon: 0x808080, bottom: black },
      fog: { color: 0x808080, near: 0, far: 30 },
    };
    await view.load(things, sky);
    const plain = await view.until((pixels) => expect(brightness(pixels, 5, 0)).toBeGreaterThan(100));
    const { textures, geometries } = await view.stats();
    expect(fetched).toEqual([]);

    await view.load(things, { ...sky, bloom: {} });
    await expect.poll(async () => (await view.stats()).textures).toBeGreaterThan(textures + 1);
    // Edges included, so it is antialiased too.
    await view.until((pixels) => expect(differingShare(pixels, plain, 3)).toBe(0));
    expect(fetched).toHaveLength(1);

    await view.load(things, sky);
    await expect.poll(view.stats).toMatchObject({ textures, geometries });
  });

  test('keep the colour of bright light, and fog the same as the sky', async ({ page, expectError }) => {
    const view = await openDrawing(page);
    const haze = { background: 0x6080a0, fog: { color: 0x6080a0, near: 20, far: 40 } };
    const seen = [0xffffac];
    await view.load([flatCamera, lamp], haze);
    await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), seen[0]));
    for (const toneMapping of ['neutral', 'aces', 'agx']) {
      await view.load([flatCamera, lamp, sheet(3, 0, -50, 'unlit')], { ...haze, toneMapping });
      const pixels = await view.until((now) => {
        for (const other of seen) expect(colorDistance(seenAt(now, 0, 0), other)).toBeGreaterThan(3);
      });
      seen.push(seenAt(pixels, 0, 0));
      expect(brightness(pixels, 0, 0), toneMapping).toBeLessThan(250);
      expectNear(seenAt(pixels, 3, 0), seenAt(pixels, -3, 0), 1);
    }

    await view.load([flatCamera, lamp], { exposure: 1 / 8 });
    await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), 0xff8040));
    expectError(/BAD_VALUE on render: Environment's toneMapping is "filmic"/);
    await view.load([flatCamera, lamp], { toneMapping: 'filmic' });
    await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), seen[0]));
  });

  // Antialiasing gives such colours at the edges of thin triangles, though not on every GPU.
  test('take a colour below zero as black, so that it spoils nothing that it is mixed with', async ({ page }) => {
    const view = await openDrawing(page);
    const things = [flatCamera, sheet(0, 0, 0, 'matteGlass'), { Light: { type: 'ambient', intensity: -1 } }];
    await view.load(things, { background: white, bloom: {} });
    await view.until((pixels) => expectNear(seenAt(pixels, 0, 0), 0x808080));
  });

  test('let added light and glass mix with the page, and with a world below, as they do without', async ({ page }) => {
    const view = await openDrawing(page, { alpha: true });
    await page.addStyleTag({ content: 'body { background: #004080 }' });
    const things = [
      ...[flatCamera, sheet(-4, 0, 0, 'spark', red), sheet(-2, 0, 0, 'spark', 0x400000)],
      ...[sheet(0, 0, 0, 'glass', green), sheet(2, 0, 0, 'glass', green), sheet(2, 0, 1, 'spark', red)],
    ];
    const expectMixed = (pixels: Pixels) =>
      [0xff4080, 0x404080, 0x00a040, 0xffa040, 0x004080].forEach((color, at) =>
        expectNear(seenAt(pixels, at * 2 - 4, 0), color),
      );
    await view.load(things);
    await view.until(expectMixed);
    await view.load([...things, square(0, 3, white)], { bloom: {} });
    await view.until((pixels) => expect(seenAt(pixels, 0, 3)).toBe(white));
    await view.until(expectMixed);

    // Tone mapping changes the red, but takes nothing from what is behind it.
    await view.load(things, { toneMapping: 'neutral' });
    await view.until((pixels) => {
      const [toned, ...behind] = channels(seenAt(pixels, -4, 0));
      expect([toned > 200, toned < 250, behind[0] >= 0x40, behind[1] >= 0x80]).toEqual([true, true, true, true]);
    });

    await page.addStyleTag({ content: 'body { background: #fff }' });
    await view.load([flatCamera], { background: 0x004080 });
    await push(page, things, { bloom: {} });
    await view.until(expectMixed);
  });

  test('make only bright things glow: over the page, over another world and in a transition', async ({ page }) => {
    const view = await openDrawing(page, { alpha: true });
    await page.addStyleTag({ content: 'body { background: #000080 }' });
    const redness = (pixels: Pixels, x: number, y = 0) => channels(seenAt(pixels, x, y))[0];
    const things = [flatCamera, sheet(-4, 2, 0, 'lamp', white, 0.5), square(4, -2, white)];
    const bloom = { radius: 0.3 };
    const expectGlow = (pixels: Pixels, behind: number) => {
      expect(redness(pixels, -3.6, 2)).toBeGreaterThan(60);
      expect(redness(pixels, -3.6, 2)).toBeGreaterThan(redness(pixels, -3, 2) + 20);
      expect(seenAt(pixels, 4, -2)).toBe(white);
      expectNear(seenAt(pixels, 4.6, -2), behind);
    };
    await view.load(things, { bloom });
    await view.until((pixels) => expectGlow(pixels, 0x000080));

    await view.load([flatCamera], { background: 0x008000 });
    await push(page, things, { bloom });
    await view.until((pixels) => expectGlow(pixels, 0x008000));

    // The outgoing picture is held for as long as the easing stays at 0.
    await page.evaluate(() => {
      const transition = { type: 'crossfade', duration: 60, easing: (t: number) => (t < 1 ? 0 : 1) } as const;
      drawing.engine.scenes.load('drawing/empty', { transition }).catch(() => {});
    });
    await page.waitForFunction(() => drawing.engine.scenes.current === 'drawing/empty');
    await view.idle();
    await view.until((pixels) => expectGlow(pixels, 0x008000));
  });
});

test('of 100,000 still things only those near the view are drawn, with shadows from beyond it', async ({ page }) => {
  const view = await openDrawing(page);
  const tiles = { ...sheet(0, 0, 40, 'unlit', white, 0.5), grid: 317 };
  const marker = { ...sheet(100.5, 100.5, 40, 'unlit', red, 0.5), Name: 'marker' };
  const watcher = (x: number, y: number, z: number) => ({ ...flatCamera, Transform: { x, y, z } });
  const things = [watcher(100, 100, 50), tiles, marker];
  await page.evaluate((params) => drawing.engine.scenes.load('drawing/vast', { params }), { things });
  const expectTiles = (pixels: Pixels, color = white) => expect(patchOf(pixels, color).count).toBe(12 * 8 * 100);
  await view.until((pixels) => expect(seenAt(pixels, 0.5, 0.5)).toBe(red));
  await view.idle();
  const before = await view.stats();

  for (const [x, y] of [
    [-120, 7],
    [0, 0],
    [100, 100],
  ]) {
    await view.dispatch('add', ['camera', watcher(x, y, 50)]);
    await view.idle();
    await view.until(expectTiles);
    const now = await view.stats();
    expect(now.triangles).toBeLessThan(20_000);
    expect(now.uploadedBytes).toBe(before.uploadedBytes);
  }
  expect((await view.stats()).frames).toBeGreaterThan(before.frames + 2);

  await view.dispatch('add', ['marker', { Tint: green }]);
  await view.until((pixels) => expect(seenAt(pixels, 0.5, 0.5)).toBe(green));
  await view.dispatch('despawn', 'marker');
  await view.dispatch('spawn', [sheet(98.5, 100.5, 40, 'unlit', blue, 0.5)]);
  await view.until((pixels) => expect([seenAt(pixels, -1.5, 0.5), patchOf(pixels, green).count]).toEqual([blue, 0]));
  expect((await view.stats()).triangles).toBeLessThan(20_000);

  // The tiles are now behind the camera, and those that shade the wall are 40 units to one side as well.
  await view.dispatch('spawn', [wall, sun({ shadowSize: 40, shadowResolution: 1024 })]);
  await view.dispatch('add', ['camera', watcher(0, 0, 10)]);
  await view.until((pixels) => {
    expect([seenAt(pixels, 0, 0), seenAt(pixels, 5, -3)]).toEqual([black, black]);
    expect(brightness(pixels, 0.5, 0.5)).toBeGreaterThan(150);
  });
  expect((await view.stats()).triangles).toBeLessThan(50_000);
});

test('main hears of a lost context, and the same picture returns, with images, shadows and bloom', async ({
  page,
  files,
}) => {
  const warnings: string[] = [];
  page.on('console', (message) => message.text().includes('INVALID_') && warnings.push(message.text()));
  const view = await openDrawing(page);
  const context = await view.watchContext();
  const heard = await page.evaluateHandle(() => {
    const events: string[] = [];
    for (const name of ['contextLost', 'contextRestored'] as const) drawing.engine.on(name, () => events.push(name));
    return events;
  });
  await view.setAssets({ image: files.add('image.png', cornersPng()), sky: files.add('sky.hdr', panoramaHdr()) });
  const things = [
    ...[flatCamera, sun(), sheet(0, -1, 0, 'matte', white, 4), sheet(0, 2, 2, 'pictured'), sheet(-4, 2, 0, 'lamp')],
    { Transform: { x: 4, sx: 3, sy: 3, sz: 3 }, Mesh: { geometry: 'sphere', material: 'mirror' } },
    { ...square(-4, -3, red), Name: 'square' },
  ];
  await view.load(things, {
    background: { image: 'sky' },
    light: { image: 'sky' },
    bloom: { threshold: 2 },
  });
  const before = await view.until((pixels) => {
    expect(brightness(pixels, 1.5, 0) - brightness(pixels, 0, 0)).toBeGreaterThan(100);
    expect(channels(seenAt(pixels, 4, -1))[2]).toBeGreaterThan(200);
  });
  const { textures } = await view.stats();

  await context.evaluate(({ loser }) => loser.loseContext());
  await expect.poll(() => heard.jsonValue()).toEqual(['contextLost']);
  await view.dispatch('add', ['square', { Tint: green }]);
  await context.evaluate(({ loser }) => loser.restoreContext());
  await expect.poll(() => heard.jsonValue()).toEqual(['contextLost', 'contextRestored']);
  // The browser may go on showing the old picture, so only a change proves that there is a new one.
  await view.until((pixels) => expect(brightness(pixels, -4, -3)).toBe(255));
  await view.dispatch('add', ['square', { Tint: red }]);
  await view.until((pixels) => expect(differingShare(pixels, before, 0)).toBe(0));
  expect((await view.stats()).textures).toBeLessThanOrEqual(textures);

  await page.evaluate(() => drawing.engine.scenes.load('drawing/empty'));
  await view.idle();
  expect(warnings).toEqual([]);
});

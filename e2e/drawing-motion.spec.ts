import { camera, neutral, openDrawing, patchOf, seenAt, square, viewport } from './support/drawing-page.ts';
import { expect, test, type Pixels } from './support/index.ts';

test.use({ viewport });

const [red, green] = [0xff0000, 0x00ff00];
const changes = (seen: unknown[]) => seen.filter((each, index) => index > 0 && each !== seen[index - 1]).length;

/** The middle of a colour's patch, in pixels from the middle of the picture. */
function offsetOf(pixels: Pixels, color: number) {
  const { left, width } = patchOf(pixels, color);
  return left + width / 2 - pixels.width / 2;
}

for (const [transport, site] of [
  ['shared', 'isolated'],
  ['transfer', 'plain'],
] as const) {
  test(`a mesh is drawn at places between its ticks (${transport})`, async ({ page, origins }) => {
    const view = await openDrawing(page, { origin: origins[site], tickRate: 4 });
    // The sim only ever has it 80 pixels to either side.
    await view.show([{ ...square(4, 0, red), Hop: { teleport: false } }]);
    await view.until((pixels) => expect(patchOf(pixels, red).count).toBeGreaterThan(0));

    const seen = await view.film(
      (pixels) => offsetOf(pixels, red),
      (offsets) => new Set(offsets.filter((offset) => Math.abs(offset) < 70)).size >= 5,
    );
    expect(Math.max(...seen.map(Math.abs))).toBeLessThan(86);
  });

  test(`one look is one draw call, and only what changes is uploaded (${transport})`, async ({ page, origins }) => {
    const view = await openDrawing(page, { origin: origins[site] });
    const count = 500;
    const specks = Array.from({ length: count - 1 }, (_, index) => square(index / 50 - 5, -2, index, 0.1));
    await view.show([{ Name: 'mover', ...square(0, 0, red) }, ...specks]);
    await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(red));
    await view.idle();
    const still = await view.stats();
    expect(still).toMatchObject({ drawCalls: 1, triangles: count * 2, uploadedBytes: count * (12 + 16 + 12 + 4) });

    await view.idle();
    expect(await view.stats()).toMatchObject({ frames: still.frames, uploadedBytes: still.uploadedBytes });

    // The first picture between two ticks fills a second buffer. If the frame of the move is skipped, there is none yet.
    await view.dispatch('add', ['mover', { Transform: { x: 3 } }]);
    await view.until((pixels) => expect(offsetOf(pixels, red)).toBe(60));
    await view.idle();
    expect([count * 12, 16 * 12]).toContain((await view.stats()).uploadedBytes - still.uploadedBytes);

    async function moveForTenFrames() {
      const { frames } = await view.stats();
      await view.dispatch('add', ['mover', { Velocity: { y: 0.1 } }]);
      await expect.poll(async () => (await view.stats()).frames, { intervals: [50] }).toBeGreaterThan(frames + 10);
      await view.dispatch('remove', ['mover', 'Velocity']);
      await view.idle();
      return view.stats();
    }
    const moved = await moveForTenFrames();
    const { uploadedBytes, ticks } = await moveForTenFrames();
    // From then on, only the mover's chunk of sixteen positions is uploaded.
    const chunks = (uploadedBytes - moved.uploadedBytes) / (16 * 12);
    expect(Number.isInteger(chunks)).toBe(true);
    expect(chunks).toBeGreaterThan(0);
    expect(chunks).toBeLessThanOrEqual(ticks - moved.ticks);
  });
}

test('the camera moves between ticks in step with the meshes, and rotation takes the short way', async ({ page }) => {
  const view = await openDrawing(page, { tickRate: 4 });
  await view.load([
    { Name: 'rig', Transform: { x: 3 }, Hop: { teleport: false } },
    { ...camera, parent: 'rig' },
    { ...square(0, 2, green), parent: 'rig' },
    // Tilted 20° it is 30 pixels high. The long way from one tilt to the other would stand it on end.
    { ...square(0, 0, red), Transform: { y: -2, sx: 3, sy: 0.5 }, Rock: { angle: Math.PI / 9 } },
  ]);
  await view.until((pixels) => expect(patchOf(pixels, red).count).toBeGreaterThan(0));

  const seen = await view.film(
    (pixels) => ({
      carried: offsetOf(pixels, green),
      passed: offsetOf(pixels, red),
      height: patchOf(pixels, red).height,
    }),
    (frames) => new Set(frames.map(({ passed }) => passed).filter((offset) => Math.abs(offset) < 25)).size >= 5,
  );
  expect(new Set(seen.map(({ carried }) => carried))).toEqual(new Set([0]));
  expect(Math.max(...seen.map(({ height }) => height))).toBeLessThanOrEqual(33);
});

test('a mesh that flips between ticks shows its front all the way', async ({ page }) => {
  const view = await openDrawing(page, { tickRate: 2, antialias: false });
  await view.show([
    { ...square(0, 0, red, 4), Flip: {} },
    { ...square(0, 3, green, 1), Hop: {}, Transform: { x: 2, y: 3 } },
  ]);
  await view.until((pixels) => expect(patchOf(pixels, green).count).toBeGreaterThan(0));
  // The green square's distance from the middle is half the width that the red one should have.
  const seen = await view.film(
    (pixels) => [Math.abs(offsetOf(pixels, green)) * 2, Math.max(0, patchOf(pixels, red).width)],
    (widths) => new Set(widths.map(([expected]) => expected)).size >= 12,
  );
  for (const [expected, width] of seen) expect(Math.abs(width - expected)).toBeLessThanOrEqual(3);
});

test('motion and transitions keep time in workers whose clocks are hours apart', async ({ page, context }) => {
  // A worker that is made after the machine has slept has such a `timeOrigin`.
  const shifted = new Set<number>();
  await context.route(/(sim|default)\.worker[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    const shift = (route.request().url().includes('sim.worker') ? 1 : 5) * 3_600_000;
    const script = `Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin + ${shift}, configurable: true });`;
    // As an import, it runs before the worker's other imports, one of which reads `timeOrigin`.
    const shiftFirst = `import "data:text/javascript,${encodeURIComponent(script)}";`;
    shifted.add(shift);
    await route.fulfill({ response, body: shiftFirst + (await response.text()) });
  });
  const view = await openDrawing(page, { tickRate: 4 });
  expect(shifted.size).toBe(2);
  await view.show([{ ...square(4, 0, red), Hop: { teleport: false } }], { background: 0 });
  await view.film(
    (pixels) => offsetOf(pixels, red),
    (offsets) => new Set(offsets.filter((offset) => Math.abs(offset) < 60)).size >= 5,
  );

  await page.evaluate(() => {
    const fade = { type: 'fade', color: 0x0000c8, duration: 60, easing: () => 0.5 } as const;
    void drawing.engine.transitions.start(fade);
  });
  await view.until((pixels) => expect(Math.abs(seenAt(pixels, 0, 3) - 0x64)).toBeLessThanOrEqual(2));
});

test('no frame shows a place in between a teleport, for children too', async ({ page }) => {
  const view = await openDrawing(page, { tickRate: 10 });
  // From here, the two ends of the 100 m jump are 80 pixels to either side.
  await view.load([
    { ...camera, Transform: { z: 125 } },
    { Name: 'parent', ...square(50, 0, red, 12.5), Hop: { teleport: true } },
    { ...square(0, 2, green), parent: 'parent' },
  ]);
  await view.until((pixels) => expect(patchOf(pixels, red).count).toBeGreaterThan(0));

  const seen = await view.film(
    (pixels) => `${offsetOf(pixels, red)} ${offsetOf(pixels, green)}`,
    (places) => changes(places) >= 12,
  );
  expect(new Set(seen)).toEqual(new Set(['-80 -80', '80 80']));
});

test('a batch grows, and leaving a scene frees its GPU resources', async ({ page }) => {
  const view = await openDrawing(page);
  const live = await view.renderWorker().evaluateHandle(() => {
    const objects = new Set();
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of ['Buffer', 'VertexArray', 'Program']) {
      const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
      gl[`create${kind}`] = function () {
        const object = create.call(this);
        objects.add(object);
        return object;
      };
      gl[`delete${kind}`] = function (object) {
        objects.delete(object);
        remove.call(this, object);
      };
    }
    return objects;
  });
  const liveCount = () => live.evaluate((objects) => objects.size);

  const wire = { Transform: { y: 3 }, Mesh: { geometry: 'plane', material: 'wire' } };
  await view.show([square(-4, 0, red), wire], { background: { top: 0, horizon: 0, bottom: 0 } });
  await view.until((pixels) => expect(seenAt(pixels, -4, 0)).toBe(red));
  const before = await liveCount();
  expect(before).toBeGreaterThan(0);

  for (const x of [0, 2, 4]) {
    const specks = Array.from({ length: 10 ** (1 + x / 2) }, () => square(0, -3, red, 0.01));
    await view.dispatch('spawn', [...specks, square(x, 0, green)]);
    await view.until((pixels) => expect([seenAt(pixels, -4, 0), seenAt(pixels, x, 0)]).toEqual([red, green]));
  }
  expect(await liveCount()).toBe(before);

  await view.load([]);
  await view.until((pixels) => expect(seenAt(pixels, -4, 0)).toBe(neutral));
  await expect.poll(liveCount).toBe(0);
});

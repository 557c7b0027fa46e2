import type { Page } from '@playwright/test';
import type { Source, StageParams } from './fixtures/particles/contract.ts';
import { corners, cornersPng } from './support/asset-files.ts';
import { channels, colorDistance, patchOf, seenAt, viewport, watchContext } from './support/drawing-page.ts';
import { differingShare, expect, test, type Pixels } from './support/index.ts';
import { createCamera } from './support/pixels.ts';

test.use({ viewport });

const [red, lime, blue, yellow, cyan, magenta, white] = [
  0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x00ffff, 0xff00ff, 0xffffff,
];
const [right, toward] = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
];

const burst = (effect: string, x: number, y: number, options = {}): Source => ({ effect, x, y, burst: options });

/** Checks the middle and the size of all that has one colour, in the stage's units of 20 pixels. */
function expectPatch(pixels: Pixels, color: number, expected: number[], tolerance = 0.06) {
  const { left, top, width, height } = patchOf(pixels, color);
  const seen = [left + width / 2 - 120, 80 - top - height / 2, width, height].map((length) => length / 20);
  const near = expected.map((value) => expect.closeTo(value, -Math.log10(2 * tolerance)));
  expect(seen, color.toString(16)).toEqual(near);
}

const renderWorkerOf = (page: Page) => page.workers().find((worker) => worker.url().includes('render.worker'))!;

const litShare = ({ data }: Pixels) => data.filter((value, at) => at % 4 === 0 && value > 0).length / (data.length / 4);

async function openStage(page: Page, origin = '', tickRate?: number) {
  const url = (png: Buffer) => `data:image/png;base64,${png.toString('base64')}`;
  const textures = { white: url(cornersPng([white, white, white, white])), corners: url(cornersPng()) };
  await page.goto(`${origin}/fixtures/particles/`);
  await page.evaluate((args) => stage.start(...args), [textures, tickRate] as const);
  const photograph = createCamera(page);
  const paused = () =>
    page.waitForFunction(() => stage.engine.read('ticksLeft') === 0 && stage.engine.playState === 'paused');

  return {
    paused,
    photograph,
    stats: () => page.evaluate(() => stage.engine.stats()),
    dispatch: (name: string, payload?: unknown) =>
      page.evaluate((args) => stage.engine.dispatch(...(args as [never, never])), [name, payload]),
    /** Plays a new world for half a second, unless told otherwise. */
    async show(sources: Source[], more: Partial<StageParams> = {}) {
      await page.evaluate(
        async (params) => {
          stage.engine.pause();
          await stage.engine.scenes.load('stage/flat', { params });
          stage.engine.play();
        },
        { sources, ticks: 30, ...more },
      );
      await paused();
    },
    async run(ticks: number) {
      await page.evaluate(async (count) => {
        await stage.engine.dispatch('pauseAfter', count);
        stage.engine.play();
      }, ticks);
      await paused();
    },
    async until(check: (pixels: Pixels) => void): Promise<Pixels> {
      let pixels!: Pixels;
      await expect(async () => check((pixels = await photograph()))).toPass({ intervals: [0], timeout: 20_000 });
      return pixels;
    },
  };
}

test('particles move and look as their effects say', async ({ page }) => {
  const view = await openStage(page);

  await test.step('gravity, drag, streaks and lines', async () => {
    await view.show([
      burst('thrown', -5, 3, { direction: right }),
      burst('slowed', 0, 3, { direction: right }),
      burst('streak', 4, 3, { direction: { x: 0, y: -5, z: 0 } }),
      burst('beam', -5, -1, { to: { x: 3, y: -1, z: 0 } }),
      burst('spread', -5, -3, { to: { x: -1, y: -3, z: 0 } }),
      burst('white', 4, -2, { tint: 'magenta', scale: 2 }),
    ]);
    const coast = (1 - Math.exp(-1)) / 2;
    await view.until((pixels) => {
      expectPatch(pixels, red, [-3, 2, 1, 1]);
      expectPatch(pixels, lime, [4 * coast, 3 - (8 * (0.5 - coast)) / 2, 1, 1]);
      expectPatch(pixels, blue, [4, 1.5, 0.2, 1.2]);
      expectPatch(pixels, yellow, [-1, -1, 8.2, 0.2]);
      expectPatch(pixels, cyan, [-3, -3, 4.2, 0.2]);
      expectPatch(pixels, magenta, [4, -2, 2, 2]);
    });
  });

  await test.step('shapes', async () => {
    await view.show([
      burst('sphere', -4.5, 2),
      burst('hemisphere', -1.5, 2),
      burst('box', 1.5, 2),
      burst('ring', 4.5, 2, { direction: toward }),
      burst('disc', -4.5, -2, { direction: toward }),
      burst('line', -1.5, -2),
      burst('cone', 3, -3),
    ]);
    await view.until((pixels) => {
      expectPatch(pixels, red, [-4.5, 2, 2.15, 2.15], 0.12);
      expectPatch(pixels, lime, [-1.5, 2.5, 2.15, 1.2], 0.12);
      expectPatch(pixels, blue, [1.5, 2, 2.2, 1.2]);
      expectPatch(pixels, yellow, [4.5, 2, 2.2, 2.2]);
      expectPatch(pixels, cyan, [-4.5, -2, 2.2, 2.2], 0.12);
      expectPatch(pixels, magenta, [-1.5, -2, 2.2, 0.2]);
      expectPatch(pixels, white, [3, -2, 2.1, 2.2], 0.15);
      expect([seenAt(pixels, 4.5, 2), seenAt(pixels, -4.5, -2), seenAt(pixels, -3.5, 3)]).toEqual([0, cyan, 0]);
    });
  });

  await test.step('curves, sprites and blending', async () => {
    await view.show([
      burst('ageing', -4.5, 2.5),
      burst('fading', -2, 2.5),
      burst('glow', 0, 2.5),
      burst('round', 2, 2.5),
      burst('spinning', 4.5, 2.5),
      burst('picture', -4, 0),
      burst('played', 0, 0),
      burst('shuffled', -5, -3, { to: { x: 5, y: -3, z: 0 } }),
    ]);
    const first = await view.until((pixels) => {
      expectPatch(pixels, blue, [-4.5, 2.5, 2, 2]);
      expect(colorDistance(seenAt(pixels, -2, 2.5), 0x800000)).toBeLessThan(2);
      expect(colorDistance(seenAt(pixels, 0, 2.5), red)).toBeLessThan(2);
      const [middle, halfway, corner] = [0, 0.4, 0.9].map((off) => seenAt(pixels, 2 + off, 2.5 + off) >> 16);
      expect([middle > 250, halfway > 60 && halfway < 200, corner]).toEqual([true, true, 0]);
      const quarters = [0.5, -0.5].flatMap((y) => [-4.5, -3.5].map((x) => seenAt(pixels, x, y)));
      expect(quarters).toEqual(corners);
      expect([seenAt(pixels, 0, 0), seenAt(pixels, 0.47, 0.47)]).toEqual([corners[2], corners[2]]);
      const row = Array.from({ length: 200 }, (_, at) => seenAt(pixels, at / 20 - 5, -3));
      expect(row).toEqual(expect.arrayContaining(corners));
    });
    await view.run(12);
    await view.until((pixels) => {
      expect(seenAt(pixels, 0, 0)).toBe(corners[3]);
      // A square's bounds are as wide as the cosine and the sine of its angle together.
      expect(patchOf(pixels, magenta).width).not.toBe(patchOf(first, magenta).width);
      expect(Math.abs(patchOf(pixels, magenta).count - 400)).toBeLessThan(30);
    });
  });

  await test.step('fog, bloom and a second view', async () => {
    const fog = { color: 'blue', near: 5, far: 15 };
    const sources = [burst('square', -4, -2), burst('glow', -2, -2), burst('mapOnly', 0, -2)];
    await view.show(sources, { ticks: 1, environment: { fog }, map: 'map' });
    await view.until((pixels) => {
      expect(colorDistance(seenAt(pixels, -4, -2), 0x800080)).toBeLessThan(2);
      expect(colorDistance(seenAt(pixels, -2, -2), 0x800000)).toBeLessThan(2);
      expect(colorDistance(seenAt(pixels, 3, 1), 0x008080)).toBeLessThan(2);
      expect([seenAt(pixels, 0, -2), seenAt(pixels, 1, 1)]).toEqual([0, 0]);
    });
    await view.show([burst('bright', 3, 0), burst('square', -3, 0)], { ticks: 1, environment: { bloom: {} } });
    await view.until((pixels) => {
      const [byBright, byPlain] = [3, -3].map((x) => channels(seenAt(pixels, x, 0.8))[0]);
      expect(byBright).toBeGreaterThan(byPlain + 50);
    });
  });

  await test.step('moving emitters, and what they leave', async () => {
    await view.show([
      { effect: 'trail', x: -4, y: 1, speed: 12 },
      { effect: 'carried', x: -4, y: -1, speed: 12 },
    ]);
    // An emitter starts from where its first tick has put it, and its last particle is a tick old.
    const check = (pixels: Pixels) => {
      expectPatch(pixels, red, [-1, 1, 5.8, 0.2]);
      expectPatch(pixels, lime, [2, -1, 0.2, 0.2]);
    };
    await view.until(check);
    await view.dispatch('despawnEmitters');
    await view.run(5);
    await view.until(check);
  });
});

for (const transport of ['isolated', 'plain'] as const) {
  test(`the same picture returns after a restore, on the ${transport} origin`, async ({ page, origins }) => {
    const view = await openStage(page, origins[transport]);
    /** Two photographs in a row are the same, and are not what was there before. */
    async function settled(before?: Pixels) {
      let last = await view.photograph();
      return view.until((pixels) => {
        const change = differingShare(pixels, last, 0);
        last = pixels;
        expect([change, litShare(pixels) > 0.02]).toEqual([0, true]);
        if (before) expect(differingShare(pixels, before)).toBeGreaterThan(0.01);
      });
    }
    const shows = (expected: Pixels) => view.until((pixels) => expect(differingShare(pixels, expected, 0)).toBe(0));

    const bursts = Array.from({ length: 5 }, (_, at) => burst('fountain', at - 2, -2));
    await view.show([{ effect: 'fountain', x: -3, speed: 6 }, { effect: 'fountain', y: 2 }, ...bursts], { ticks: 15 });
    const early = await settled();
    expect(await view.stats()).toMatchObject({ drawCalls: 1 });
    const save = await page.evaluateHandle(() => stage.engine.snapshot());
    await view.run(15);
    const late = await settled(early);

    await save.evaluate((bytes) => stage.engine.restore(bytes));
    await view.dispatch('engine.pause');
    await shows(early);
    await view.run(15);
    await shows(late);

    await test.step('a rewind', async () => {
      await page.evaluate(() => stage.engine.rewind(0.25));
      await shows(early);
      await view.run(15);
      await shows(late);
    });

    await test.step('a lost context', async () => {
      const context = await watchContext(renderWorkerOf(page));
      await page.evaluate(() => stage.engine.rewind(0.25));
      await shows(early);
      const lost = await page.evaluateHandle(() => ({
        heard: new Promise((done) => stage.engine.on('contextLost', done)),
      }));
      await context.evaluate(({ loser }) => loser.loseContext());
      await lost.evaluate(({ heard }) => heard);
      // The game is paused again before the context returns, so no new frame follows that.
      await view.run(15);
      await context.evaluate(({ loser }) => loser.restoreContext());
      await shows(late);
    });

    await test.step('thinning draws some of the same particles', async () => {
      await view.dispatch('setDensity', 0.3);
      const thin = await view.until((pixels) => expect(litShare(pixels)).toBeLessThan(0.7 * litShare(late)));
      expect(litShare(thin)).toBeGreaterThan(0.25 * litShare(late));
      expect(thin.data.filter((value, at) => value > late.data[at] + 2)).toHaveLength(0);
    });
  });
}

test('particles move between ticks, and cause no pictures once they are dead', async ({ page }) => {
  const view = await openStage(page, '', 5);
  const renderWorker = renderWorkerOf(page);

  await test.step('five ticks a second', async () => {
    // The shader is compiled first, which could take up the whole flight.
    await view.show([burst('square', 0, 0)], { ticks: 1 });
    await view.until((pixels) => expect(seenAt(pixels, 0, 0)).toBe(red));
    const params = { sources: [burst('flying', -5, 0, { direction: right })], ticks: 0 };
    const restart = () => page.evaluate((given) => stage.engine.scenes.load('stage/flat', { params: given }), params);
    await restart();
    await page.evaluate(() => stage.engine.play());
    // On each tick, its left edge is 10 pixels and a multiple of 8 from the picture's.
    const between = new Set<number>();
    await expect(async () => {
      const { left, width } = patchOf(await view.photograph(), red);
      if (width < 20) await restart();
      else if (left % 8 !== 2) between.add(left);
      expect(between.size).toBeGreaterThanOrEqual(3);
    }).toPass({ intervals: [0] });
  });

  await test.step('an idle world', async () => {
    await view.show([burst('brief', 0, 0)], { ticks: 3 });
    await view.until((pixels) => expect(litShare(pixels)).toBe(0));
    await view.run(1);
    await renderWorker.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const { frames } = await view.stats();
    await view.run(2);
    expect(await view.stats()).toMatchObject({ frames });
  });
});

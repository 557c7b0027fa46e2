import { expect, test } from '../support/index.ts';
import { openBench, report, usesGpu } from './harness/index.ts';
import type { bench as sizesBench } from './pages/sizes/main.ts';

test.skip(!usesGpu, 'Frame rates need a GPU: set BENCH_GPU=1.');
test.use({ viewport: { width: 1280, height: 720 } });

for (const count of [100_000, 1_000_000]) {
  test(`${count} cubes are drawn in full`, async ({ page }) => {
    const bench = await openBench<typeof sizesBench>(page, `/sizes/?games=${count}&full`);
    const rates = await bench.evaluate(async ({ engine }) => {
      const after = async (seconds: number) => {
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
        return { ...(await engine.stats()), at: performance.now() / 1000 };
      };
      engine.play();
      const [first, last] = [await after(3), await after(10)];
      engine.pause();
      const rate = (of: 'frames' | 'ticks') => (last[of] - first[of]) / (last.at - first.at);
      return { frames: rate('frames'), ticks: rate('ticks'), triangles: last.triangles };
    });
    // A batch may have a few empty slots.
    expect(rates.triangles).toBeGreaterThanOrEqual(count * 12);
    expect(await bench.evaluate(({ faults }) => faults())).toEqual([]);

    const cubes = `${count.toLocaleString('en')} cubes`;
    await report(
      page,
      { work: `Frames of the game at 1280×720, ${cubes}`, engine: rates.frames, unit: 'a second' },
      { work: `Ticks of the game meanwhile, ${cubes}`, engine: rates.ticks, unit: 'a second' },
    );
  });
}

import { expect, test } from '../support/index.ts';
import { inBrowser, interleave, measuredBrowser, openBench, report } from './harness/index.ts';
import { footprintOf } from './harness/memory.ts';
import type { Row } from './harness/rows.ts';
import type { bench as sizesBench } from './pages/sizes/main.ts';

const counts = [10_000, 100_000, 1_000_000];
const [small, roomy] = ['10in20', '10in1000000'];
const named = (count: number): string => count.toLocaleString('en');
/** There is a zone for every ten cubes. */
const entitiesIn = (count: number): number => count * 1.1;

test('the game grows tenfold, twice', async ({ page }) => {
  const bench = await openBench<typeof sizesBench>(page, `/sizes/?games=${counts.join()}`);
  const cpuTime = await interleave(page, bench, 3);
  expect(await bench.evaluate(({ faults }) => faults())).toEqual([]);

  const each = (count: number): number =>
    ((cpuTime.median(`${count}`, 'tick') + cpuTime.median(`${count}`, 'instanced draw')) * 1e6) / entitiesIn(count);
  const rows = counts.slice(1).map((count): Row => ({
    work: `Sim and render time for each entity, ${named(count)} cubes`,
    engine: each(count),
    peer: [named(count / 10), each(count / 10)],
    unit: 'ns',
    target: { atMost: 1.5 },
  }));
  await report(page, ...rows);
});

test('ten cubes are in a world sized for a million', async ({ page }) => {
  const bench = await openBench<typeof sizesBench>(page, `/sizes/?games=${small},${roomy}`);
  const cpuTime = await interleave(page, bench, 6);
  const time = (game: string): number => cpuTime.median(game, 'tick') + cpuTime.median(game, 'instanced draw');
  expect(await bench.evaluate(({ faults }) => faults())).toEqual([]);
  await report(page, {
    work: 'Sim and render time, ten cubes in a world for a million',
    engine: time(roomy),
    peer: ['in a world for 20', time(small)],
    // The target is "the same". A tenth is allowed for noise.
    target: { atMost: 1.1 },
  });
});

test('memory is counted over all threads', async ({ page, origins }) => {
  const footprint = (game: string | number): Promise<number> =>
    inBrowser(measuredBrowser(), async (fresh) => {
      const bench = await openBench<typeof sizesBench>(fresh, `${origins.isolated}/sizes/?games=${game}`);
      await bench.evaluate(({ sides }) => Object.values(sides)[0]());
      const bytes = await footprintOf(fresh);
      // Afterwards, as the referee takes memory too.
      expect(await bench.evaluate(({ faults }) => faults())).toEqual([]);
      return bytes;
    });

  const least = await footprint(small);
  const rows: Row[] = [];
  for (const count of counts) {
    const engine = ((await footprint(count)) - least) / entitiesIn(count);
    // Less than a Transform would mean that the wrong process was measured.
    expect(engine).toBeGreaterThan(40);
    rows.push({
      work: `Memory for each entity, ${named(count)} cubes`,
      engine,
      unit: 'bytes',
      target: { under: 1000 },
    });
  }
  await report(page, ...rows, {
    work: "The page's memory, ten cubes in a world for a million",
    engine: await footprint(roomy),
    peer: ['in a world for 20', least],
    unit: 'bytes',
    target: { atMost: 1.1 },
  });
});

import { isInside } from '../../tooling/test-support/block-levels.ts';
import { expect, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as navmeshBench } from './pages/navmesh/main.ts';
import { crowd, level, type Spot } from './pages/navmesh/scene.ts';

const apart = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const closest = (spots: Spot[]): number =>
  Math.min(
    ...spots.map((a, i) => spots.reduce((least, b, j) => (j > i ? Math.min(least, apart(a, b)) : least), Infinity)),
  );

for (const [start, work] of [
  ['walking', '2,000 agents with one goal walk across a field'],
  ['packed', '2,000 agents with one goal are packed at a gap'],
]) {
  test(work, async ({ page }) => {
    const bench = await openBench<typeof navmeshBench>(page, `/navmesh/?start=${start}`);
    const time = await interleave(page, bench, 2);

    // Both crowds have set off, and some of each are through the gap. The engine's are in no wall, and not in each other.
    const spots = await bench.evaluate(({ outcome }) => outcome());
    for (const side of [spots.engine, spots.detour]) {
      expect(side).toHaveLength(crowd.count);
      expect(side.filter((spot, i) => apart(spot, spots.start[i]) > 3).length).toBeGreaterThan(
        start === 'walking' ? 1500 : 20,
      );
      expect(side.filter(([x, z]) => Math.abs(x) < 11 && Math.abs(z) < 11).length).toBeGreaterThan(5);
    }
    expect(spots.engine.filter(([x, z]) => Math.hypot(x, z) > 8 && isInside(level, { x, y: 0, z }))).toEqual([]);
    expect(closest(spots.engine)).toBeGreaterThan(crowd.radius * 1.5);

    const [engine, detour] = ['engine', 'detour'].map((side) => time.mean(side, 'crowd begins', 'crowd ends'));
    await report(page, { work, engine, peer: ["Detour's crowd", detour], target: { timesLess: 3 } });
  });
}

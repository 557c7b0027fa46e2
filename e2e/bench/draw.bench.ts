import { differingShare, expect, screenshotPixels, test } from '../support/index.ts';
import { drawingBrowser, inBrowser, interleave, openBench, report } from './harness/index.ts';
import type { bench as drawBench } from './pages/draw/main.ts';
import { cubes } from './workload.ts';

test('20,000 cubes look the same on every side', async ({ origins }) => {
  // A browser of its own, as the one that is measured draws no pixels.
  await inBrowser(drawingBrowser(), async (page) => {
    const bench = await openBench<typeof drawBench>(page, `${origins.isolated}/draw/`);
    const pixels = (selector: string) => screenshotPixels(page.locator(selector));
    const difference = (peer: string) =>
      expect.poll(async () => differingShare(await pixels('#game'), await pixels(peer)), { timeout: 30_000 });

    await bench.evaluate(({ sides }) => sides.engine());
    expect(await bench.evaluate(({ show }) => show(0))).toEqual([0, 1, 2].map(() => cubes.count * 12));
    for (const peer of ['#meshes', '#instanced']) await difference(peer).toBeLessThan(0.01);
    // Blank pictures would be the same too.
    await bench.evaluate(({ show }) => show(1));
    await difference('#instanced').toBeGreaterThan(0.1);
  });
});

test('20,000 cubes move and turn', async ({ page }) => {
  const bench = await openBench<typeof drawBench>(page, '/draw/');
  const cpuTime = await interleave(page, bench, 4);

  // So that from one draw call to the next is a whole frame.
  expect(await bench.evaluate(({ stats }) => stats())).toMatchObject({ drawCalls: 1, triangles: cubes.count * 12 });

  const row = {
    work: 'Render thread per frame, 20,000 moving cubes',
    engine: cpuTime.median('engine', 'instanced draw'),
  };
  await report(
    page,
    { ...row, peer: ['a three.js Mesh each', cpuTime.median('meshes', 'frame')], target: { timesLess: 50 } },
    { ...row, peer: ['a setMatrixAt loop', cpuTime.median('instanced', 'instanced draw')], target: { atMost: 0.75 } },
    { ...row, peer: ['an empty three.js scene', cpuTime.median('empty', 'frame')] },
  );
});

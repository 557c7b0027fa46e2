import { expect, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as particlesBench } from './pages/particles/main.ts';

test('100,000 particles cost what 1,000 do', async ({ page }) => {
  const bench = await openBench<typeof particlesBench>(page, '/particles/');
  const cpuTime = await interleave(page, bench, 6);

  // So that from one draw call to the next is a whole frame, and each side drew what it says.
  const drawn = await bench.evaluate(({ drawn }) => drawn);
  for (const [side, count] of [['few', 1000] as const, ['many', 100_000] as const]) {
    expect(drawn[side].drawCalls).toBe(1);
    expect(drawn[side].triangles / 2 / count).toBeCloseTo(1, 1);
  }
  expect(drawn.blasts.triangles / 2).toBeGreaterThanOrEqual(300 * 12);

  const [frame, tick] = ['draw', 'tick'].map((mark) => (side: string) => cpuTime.median(side, mark));
  await report(
    page,
    {
      work: 'Render thread per frame, 100,000 particles from 100 emitters',
      engine: frame('many'),
      peer: ['1,000 particles', frame('few')],
      target: { atMost: 1.2 },
    },
    {
      work: 'Sim per tick, 100,000 particles from 100 emitters',
      engine: tick('many'),
      peer: ['1,000 particles', tick('few')],
    },
    { work: 'Render thread per frame, 900 live bursts and 20 emitters', engine: frame('blasts') },
    { work: 'Sim per tick, 900 live bursts and 20 emitters', engine: tick('blasts') },
  );
});

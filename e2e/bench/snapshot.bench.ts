import { expect, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as snapshotBench } from './pages/snapshot/main.ts';
import { movers } from './workload.ts';

test('100,000 moving entities are snapshotted', async ({ page }) => {
  const bench = await openBench<typeof snapshotBench>(page, '/snapshot/');
  const cpuTime = await interleave(page, bench, 6);

  const outcome = await bench.evaluate(({ roundTrip }) => roundTrip());
  expect(outcome.later).not.toEqual(outcome.saved);
  expect(outcome).toMatchObject({ restored: outcome.saved, sameBytes: true, moving: movers });

  await report(
    page,
    {
      work: 'The sim stops to snapshot 100,000 moving entities',
      engine: cpuTime.median('snapshots', 'command begins', 'command ends'),
      peer: ['its whole tick', cpuTime.median('ticks', 'move begins')],
      target: { atMost: 3 },
    },
    { work: 'Main thread for that snapshot', engine: cpuTime.median('snapshots', 'call begins', 'call ends') },
    { work: 'Its size', engine: outcome.size, unit: 'bytes' },
  );
});

import type { Page } from '@playwright/test';
import { expect, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as snapshotBench } from './pages/snapshot/main.ts';
import { movers } from './workload.ts';

async function measure(page: Page, url: string) {
  const bench = await openBench<typeof snapshotBench>(page, url);
  const cpuTime = await interleave(page, bench, 6);

  const outcome = await bench.evaluate(({ roundTrip }) => roundTrip());
  expect(outcome.later).not.toEqual(outcome.saved);
  expect(outcome).toMatchObject({ restored: outcome.saved, sameBytes: true, moving: movers });

  return {
    stop: {
      engine: cpuTime.median('snapshots', 'command begins', 'command ends'),
      peer: ['its whole tick', cpuTime.median('ticks', 'move begins')] as [string, number],
      target: { atMost: 3 },
    },
    main: cpuTime.median('snapshots', 'call begins', 'call ends'),
    size: outcome.size,
  };
}

test('100,000 moving entities are snapshotted', async ({ page }) => {
  const { stop, main, size } = await measure(page, '/snapshot/');
  await report(
    page,
    { work: 'The sim stops to snapshot 100,000 moving entities', ...stop },
    { work: 'Main thread for that snapshot', engine: main },
    { work: 'Its size', engine: size, unit: 'bytes' },
  );
});

// The sim copies no column whose rows are all alike, and the plain movers have nine of those in fifteen.
test('100,000 moving entities are snapshotted, each turned and scaled in its own way', async ({ page }) => {
  const { stop } = await measure(page, '/snapshot/?varied');
  await report(page, { work: 'That stop when their rotations and scales all differ', ...stop });
});

import { expect, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as tickBench } from './pages/tick/main.ts';
import type { Page } from '@playwright/test';

async function measure(page: Page, origin: string, transport: string, loop = 'indexed') {
  const bench = await openBench<typeof tickBench>(page, `${origin}/tick/?loop=${loop}`);
  const cpuTime = await interleave(page, bench, 5);

  const outcome = await bench.evaluate((tick) => tick.outcome());
  expect(outcome.transport).toBe(transport);
  expect(outcome.sums).toEqual(outcome.peerSums);
  expect(Math.min(...outcome.sums)).toBeGreaterThan(0);

  return {
    move: cpuTime.median('engine', 'move begins', 'move ends'),
    // From one tick to the next is all that the thread does, timers and messages included.
    tick: cpuTime.median('engine', 'move begins'),
    peer: ['bare bitecs loop', cpuTime.median('bitecs', 'move begins', 'move ends')] as [string, number],
  };
}

test('100,000 entities move, with shared memory', async ({ page, origins }) => {
  const { move, tick, peer } = await measure(page, origins.isolated, 'shared');
  await report(
    page,
    { work: 'A System moves 100,000 entities', engine: move, peer, target: { atMost: 1.15 } },
    { work: 'The whole tick for them', engine: tick, peer, target: { atMost: 6 } },
  );
});

test('100,000 entities move, with transferred frames', async ({ page, origins }) => {
  const { tick, peer } = await measure(page, origins.plain, 'transfer');
  await report(page, { work: 'That tick with no isolation', engine: tick, peer, target: { atMost: 6 } });
});

test('100,000 entities move, in a for…of loop', async ({ page, origins }) => {
  const { move, peer } = await measure(page, origins.isolated, 'shared', 'for-of');
  await report(page, { work: 'That System written with for…of', engine: move, peer, target: { atMost: 1.15 } });
});

import { expect, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as mainBench } from './pages/main-thread/main.ts';

test('the main thread follows 1,000 and 100,000 entities', async ({ page }) => {
  const bench = await openBench<typeof mainBench>(page, '/main-thread/');
  const cpuTime = await interleave(page, bench, 4);

  const texts = [1000, 100_000].map((count) => new RegExp(`^${count} moving, tick [1-9]\\d*, leader at (?!0.00)\\d`));
  expect(await bench.evaluate(({ shown }) => shown())).toEqual(texts.map((text) => expect.stringMatching(text)));

  await report(page, {
    work: 'Main thread per frame, 100,000 entities',
    engine: cpuTime.median('many', 'main frame'),
    peer: ['1,000 entities', cpuTime.median('few', 'main frame')],
    // The target is "the same". A tenth is allowed for noise.
    target: { atMost: 1.1 },
  });
});

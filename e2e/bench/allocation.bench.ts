import type { Page } from '@playwright/test';
import { expect, test } from '../support/index.ts';
import { openBench, report } from './harness/index.ts';
import { allocatedDuring } from './harness/memory.ts';
import type { Row } from './harness/rows.ts';
import type { bench as sizesBench } from './pages/sizes/main.ts';

/**
 * V8 makes an object of every fraction until it has optimised the code, and the code that it compiles is on the heap
 * too. For what runs once a tick, that goes on for a minute.
 */
const warmUpTicks = 4000;

async function measure(page: Page, count: number): Promise<Row[]> {
  const bench = await openBench<typeof sizesBench>(page, `/sizes/?games=${count}&steady`);
  const stats = () => bench.evaluate(({ engine }) => engine.stats());
  async function play(ticks: number): Promise<void> {
    const last = (await stats()).ticks + ticks;
    await bench.evaluate(({ engine }) => engine.play());
    // Seldom, as asking makes garbage too.
    do await page.waitForTimeout(15_000);
    while ((await stats()).ticks < last);
    await bench.evaluate(({ engine }) => engine.pause());
  }

  await play(warmUpTicks);
  const before = await stats();
  const bytes = await allocatedDuring(page, () => play(1200));
  const after = await stats();
  expect(Object.keys(bytes).toSorted()).toEqual(['main', 'render', 'sim']);
  expect(after.triangles).toBe(count * 12);

  const [ticks, frames] = [after.ticks - before.ticks, after.frames - before.frames];
  const [tick, frame] = [bytes.sim / ticks, bytes.render / frames + bytes.main / ticks];
  const cubes = `${count.toLocaleString('en')} cubes`;
  return [
    { work: `Garbage of a steady tick, ${cubes}`, engine: tick, unit: 'bytes' },
    { work: `Garbage of a steady frame, ${cubes}`, engine: frame, unit: 'bytes' },
    { work: `Garbage of a tick and a frame, ${cubes}`, engine: tick + frame, unit: 'bytes', target: { under: 2000 } },
  ];
}

test('a steady game makes little garbage, whatever its size', async ({ page, context }) => {
  // Side by side, as no time is taken.
  const second = await context.newPage();
  const rows = await Promise.all([measure(page, 1000), measure(second, 100_000)]);
  await report(page, ...rows.flat());
});

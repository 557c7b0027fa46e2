import { dropDraws } from '../support/drop-draws.ts';
import { expect, plugInGamepad, test } from '../support/index.ts';
import { interleave, openBench, report } from './harness/index.ts';
import type { bench as outpostBench } from './pages/outpost/main.ts';

test("Outpost's last wave, with every loose body awake and the hero firing", async ({ page }) => {
  // Even one instance of each of the level's meshes would take a software GPU both cores.
  dropDraws(page);
  const bench = await openBench<typeof outpostBench>(page, '/outpost/');
  await (await plugInGamepad(page)).set({ held: ['rightTrigger'] });
  let drawCalls = 0;

  async function tickTimeFrom(seconds: number) {
    drawCalls = Math.max(drawCalls, await bench.evaluate(({ playUntil }, until) => playUntil(until), seconds));
    const cpuTime = await interleave(page, bench, 3);
    const { enemies, awake } = await bench.evaluate(({ census }) => census());
    expect([enemies, awake >= 200]).toEqual([2000, true]);
    return { median: cpuTime.median('siege', 'tick'), mean: cpuTime.mean('siege', 'tick') };
  }

  const [marching, packed] = [await tickTimeFrom(15.5), await tickTimeFrom(50)];
  const { moments, bytes, rewindTime } = await bench.evaluate(({ history }) => history());

  expect(moments).toBeGreaterThanOrEqual(39);
  const target = { under: 1000 / 120 };
  await report(
    page,
    { work: 'A tick of Outpost: 2,000 enemies on the march, and 200 awake bodies', engine: marching.median, target },
    { work: 'The same, with the enemies packed into the fort', engine: packed.median, target },
    {
      work: 'The mean of both, which shares out the snapshots for its rewind and replay',
      engine: (marching.mean + packed.mean) / 2,
      target,
    },
    {
      work: 'Its draw calls, with shadows, bloom and the minimap',
      engine: drawCalls,
      unit: 'calls',
      target: { under: 100 },
    },
    {
      work: 'Its ten seconds of rewind, at four moments a second',
      engine: bytes,
      unit: 'bytes',
      target: { under: 64 * 2 ** 20 },
    },
    { work: 'One step of a held rewind, by the wall clock', engine: rewindTime },
  );
});

/** Measures all that the page's main thread does, for work that has no loop there to put marks in. */
import { test, type Page } from '@playwright/test';
import { printProfiles, type ProfileEvent } from './profile.ts';

/** Returns a function that gives the milliseconds of CPU time that main spends during some work. It needs no trace. */
export async function mainThreadMeter(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function clock(): Promise<number> {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000;
  }

  return async <T>(work: () => Promise<T>): Promise<[milliseconds: number, result: T]> => {
    const before = await clock();
    const result = await work();
    return [(await clock()) - before, result];
  };
}

type TraceEvent = ProfileEvent & {
  pid: number;
  tid: number;
  /** In microseconds, as is `tdur`, which is on the thread's CPU clock. */
  dur?: number;
  tdur?: number;
  args?: { data?: { message?: string } };
};

/** Each task that main runs during some work, in milliseconds. The trace is left in the output folder. */
export async function mainThreadTasks(
  page: Page,
  work: () => Promise<unknown>,
): Promise<{ cpu: number; wall: number }[]> {
  const browser = page.context().browser()!;
  const profile = process.env.BENCH_PROFILE ? ['disabled-by-default-v8.cpu_profiler'] : [];
  const categories = ['devtools.timeline', 'disabled-by-default-devtools.timeline', ...profile];
  await browser.startTracing(page, { categories, path: test.info().outputPath('trace.json') });
  await page.evaluate(() => console.timeStamp('main'));
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  if (process.env.BENCH_PROFILE) printProfiles(events);

  const main = events.find(({ args }) => args?.data?.message === 'main')!;
  return events
    .filter(({ name, pid, tid }) => name === 'RunTask' && pid === main.pid && tid === main.tid)
    .map(({ dur = 0, tdur = dur }) => ({ cpu: tdur / 1000, wall: dur / 1000 }));
}

import type { Page } from '@playwright/test';
import { threadsOf, type Thread } from './threads.ts';

interface DumpEvent {
  pid: number;
  args?: { dumps?: { process_totals?: { private_footprint_bytes?: string } } };
}

interface Site {
  callFrame: { functionName: string; lineNumber: number };
  selfSize: number;
  children: Site[];
}

/**
 * The bytes that the system holds for the process of a browser's one page, after a collection on every thread: heaps,
 * array buffers and code. Shared memory counts once, and what is reserved but never touched not at all.
 */
export async function footprintOf(page: Page): Promise<number> {
  for (const { send } of await threadsOf(page)) await send('HeapProfiler.collectGarbage');
  const session = await page.context().browser()!.newBrowserCDPSession();
  const events: DumpEvent[] = [];
  session.on('Tracing.dataCollected', ({ value }) => events.push(...(value as unknown as DumpEvent[])));
  const traceConfig = { includedCategories: ['disabled-by-default-memory-infra'], excludedCategories: ['*'] };
  await session.send('Tracing.start', { traceConfig });
  await session.send('Tracing.requestMemoryDump', { levelOfDetail: 'background' });
  await Promise.all([
    new Promise((resolve) => session.once('Tracing.tracingComplete', resolve)),
    session.send('Tracing.end'),
  ]);

  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  // Any other renderer is an idle spare, or the browser's own.
  const [busiest] = processInfo.filter(({ type }) => type === 'renderer').toSorted((a, b) => b.cpuTime - a.cpuTime);
  const bytes = events
    .map(({ pid, args }) => pid === busiest.id && args?.dumps?.process_totals?.private_footprint_bytes)
    .findLast(Boolean);
  if (!bytes) throw new Error("The memory dump does not have the page's process.");
  return Number.parseInt(bytes, 16);
}

/**
 * The bytes of JavaScript objects that each thread makes during `work`, garbage included. With `BENCH_PROFILE=1` it
 * prints the functions that made most.
 */
export async function allocatedDuring(page: Page, work: () => Promise<void>): Promise<Record<string, number>> {
  const threads = await threadsOf(page);
  const options = {
    samplingInterval: 128,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  await Promise.all(threads.map(({ send }) => send('HeapProfiler.startSampling', options)));
  await work();
  return Object.fromEntries(await Promise.all(threads.map(async (thread) => [thread.name, await allocatedBy(thread)])));
}

async function allocatedBy({ name, send }: Thread): Promise<number> {
  const flatten = (site: Site, caller = ''): { place: string; bytes: number }[] => {
    const own = site.callFrame.functionName || `line ${site.callFrame.lineNumber}`;
    const rest = site.children.flatMap((child) => flatten(child, own));
    return [{ place: `${caller} > ${own}`, bytes: site.selfSize }, ...rest];
  };
  const sites = flatten((await send('HeapProfiler.stopSampling')).profile.head).toSorted((a, b) => b.bytes - a.bytes);
  if (process.env.BENCH_PROFILE) {
    for (const { place, bytes } of sites.slice(0, 30)) if (bytes > 0) console.log(`${name}\t${bytes}\t${place}`);
  }
  return sites.reduce((sum, { bytes }) => sum + bytes, 0);
}

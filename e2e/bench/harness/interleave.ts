import { test, type JSHandle, type Page } from '@playwright/test';
import { printProfiles } from './profile.ts';
import { turnMarks, type Sides } from './turns.ts';

interface Mark {
  label: string;
  thread: number;
  /** The thread's CPU clock, in milliseconds. */
  cpu: number;
}

interface TraceEvent {
  name: string;
  tid: number;
  ts: number;
  /** The thread's CPU clock, which Chromium leaves out now and then. */
  tts?: number;
  args: { data: { message: string } };
}

/** The CPU time that a thread spent from one mark to another, or to the same one again, during a side's turns. */
export interface CpuTime {
  /** In milliseconds. */
  median(side: string, from: string, to?: string): number;
}

const minSamples = 5;

/** Opens a page of `pages/`, and returns what it has given to `offer`. */
export async function openBench<Bench>(page: Page, url: string): Promise<JSHandle<Bench>> {
  const response = await page.goto(url);
  if (!response?.ok()) throw new Error(`${url} was not built. Is it missing from E2E_PAGES?`);
  const failure = page.waitForEvent('pageerror', { timeout: 0 }).then((error) => Promise.reject(error));
  failure.catch(() => {});
  return Promise.race([failure, page.waitForFunction(() => Reflect.get(globalThis, 'bench') as Bench)]) as never;
}

/**
 * Gives every side a turn to warm up and then one in each round, so that a change in the machine's mood falls on all.
 * The trace is left in the output folder; with `BENCH_PROFILE=1` it holds a CPU profile of each thread too, which is printed.
 */
export async function interleave(page: Page, bench: JSHandle<{ sides: Sides }>, rounds: number): Promise<CpuTime> {
  const sides = await bench.evaluate(({ sides }) => Object.keys(sides));
  const play = (side: string) => bench.evaluate(({ sides }, name) => sides[name](), side);
  for (const side of sides) await play(side);

  const browser = page.context().browser()!;
  const categories = [
    'devtools.timeline',
    ...(process.env.BENCH_PROFILE ? ['disabled-by-default-v8.cpu_profiler'] : []),
  ];
  await browser.startTracing(page, { categories, path: test.info().outputPath('trace.json') });
  const order = Array.from({ length: rounds }, (_, round) => (round % 2 ? sides.toReversed() : sides)).flat();
  for (const side of order) await play(side);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  if (process.env.BENCH_PROFILE) printProfiles(traceEvents);
  const turns = splitIntoTurns(traceEvents);
  if (turns.length !== order.length) throw new Error(`The trace holds ${turns.length} of ${order.length} turns.`);

  const samplesOf = (side: string, from: string, to = from): number[] =>
    turns.flatMap((marks, turn) => (order[turn] === side ? spans(marks, from, to) : []));

  return {
    median(...span) {
      const samples = samplesOf(...span).toSorted((a, b) => a - b);
      if (samples.length < minSamples) throw new Error(`Only ${samples.length} samples of ${span.join(', ')}.`);
      return samples[samples.length >> 1];
    },
  };
}

function splitIntoTurns(events: TraceEvent[]): Mark[][] {
  const turns: Mark[][] = [];
  let turn: Mark[] | undefined;
  for (const { args, tid, tts } of events.filter(({ name }) => name === 'TimeStamp').toSorted((a, b) => a.ts - b.ts)) {
    const label = args.data.message;
    if (label === turnMarks.begin) turns.push((turn = []));
    else if (label === turnMarks.end) turn = undefined;
    else turn?.push({ label, thread: tid, cpu: (tts ?? NaN) / 1000 });
  }
  return turns;
}

function spans(marks: Mark[], from: string, to: string): number[] {
  return marks.flatMap((start, at) => {
    if (start.label !== from) return [];
    const end = marks.find(({ label, thread }, index) => index > at && label === to && thread === start.thread);
    return end && end.cpu >= start.cpu ? [end.cpu - start.cpu] : [];
  });
}

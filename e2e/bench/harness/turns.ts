/** What the pages of the benchmarks share with the harness. It runs in the browser, on any thread. */

/** Each side works for a while and then stands still, so that only one is ever running. */
export type Sides = Record<string, () => Promise<void>>;

/** Puts this thread's CPU clock into the trace. */
export const mark = (label: string): void => console.timeStamp(label);

export const turnMarks = { begin: 'turn begins', end: 'turn ends' };

export const wait = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** The marks that are made during `work` count, as one turn. */
export async function inTurn(work: () => Promise<unknown>): Promise<void> {
  mark(turnMarks.begin);
  await work();
  mark(turnMarks.end);
}

/** Runs one turn. Only the marks made in its last `seconds` count, once it has left its start behind. */
export async function takeTurn(
  side: { start(): unknown; stop(): unknown },
  { leadIn, seconds }: { leadIn: number; seconds: number },
): Promise<void> {
  await side.start();
  await wait(leadIn);
  await inTurn(() => wait(seconds));
  await side.stop();
}

/** Makes a mark in every animation frame of this thread. */
export function markFrames(label: string): void {
  mark(label);
  requestAnimationFrame(() => markFrames(label));
}

/** Offers a page's sides, and whatever checks that they did the same work, to `openBench`. */
export function offer<Bench extends { sides: Sides }>(bench: Bench): Bench {
  return Object.assign(globalThis, { bench }).bench;
}

/** Marks each key press, with the milliseconds that it took to reach the page. */
export function markKeys(): void {
  addEventListener('keydown', ({ timeStamp }) => mark(`key ${performance.now() - timeStamp}`), { capture: true });
}

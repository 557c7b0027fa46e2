export interface Clock {
  /** Milliseconds, on a scale that all threads share. */
  now(): number;
  /** Calls back once, and returns a function that cancels it. */
  after(milliseconds: number, callback: () => void): () => void;
}

/** The original `performance.now`. In development, the sim later replaces the global with one that gives a warning. */
const sinceOrigin = performance.now.bind(performance);

/** Read once, as each read makes a new number on the heap. */
const { timeOrigin } = performance;

/** What a worker adds to its own time. Like `performance`, it belongs to the thread. On main it stays 0. */
let offset = 0;

/**
 * Puts this worker's clock on main's scale. `timeOrigin` is read from the wall clock when a thread starts, and `now()`
 * may stop while the machine sleeps, so their sum differs between threads that started before and after a sleep.
 */
export function setClockOffset(milliseconds: number): void {
  offset = milliseconds;
}

/** The time by this thread alone, which main measures its offset from. */
export const threadTime = (): number => timeOrigin + sinceOrigin();

/** When this thread's `performance.now()` was 0, on the scale that all threads share. */
export const clockOrigin = (): number => timeOrigin + offset;

export const realClock: Clock = {
  now: () => threadTime() + offset,
  after(milliseconds, callback) {
    // Timers drop the fraction, and would fire early.
    const timer = setTimeout(callback, Math.ceil(milliseconds));
    return () => clearTimeout(timer);
  },
};

export interface Clock {
  /** Milliseconds, on a scale that all threads share. */
  now(): number;
  /** Calls back once, and returns a function that cancels it. */
  after(milliseconds: number, callback: () => void): () => void;
}

/** Taken now, as in development the sim later replaces it with one that warns the System that is running. */
const sinceOrigin = performance.now.bind(performance);

export const realClock: Clock = {
  now: () => performance.timeOrigin + sinceOrigin(),
  after(milliseconds, callback) {
    // Timers drop the fraction, and would fire early.
    const timer = setTimeout(callback, Math.ceil(milliseconds));
    return () => clearTimeout(timer);
  },
};

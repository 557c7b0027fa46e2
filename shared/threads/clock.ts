export interface Clock {
  /** Milliseconds, on a scale that all threads share. */
  now(): number;
  /** Calls back once, and returns a function that cancels it. */
  after(milliseconds: number, callback: () => void): () => void;
}

export const realClock: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  after(milliseconds, callback) {
    // Timers drop the fraction, and would fire early.
    const timer = setTimeout(callback, Math.ceil(milliseconds));
    return () => clearTimeout(timer);
  },
};

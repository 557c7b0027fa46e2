export interface FrameLoop {
  setRunning(running: boolean): void;
}

/** Milliseconds. Frames come a little unevenly, and one that is just early must not wait for the next. */
const earliness = 2;

/** Calls `onFrame` on animation frames while running, with the frame's time on the clock that threads share. */
export function createFrameLoop(onFrame: (now: number) => void, maxRate: number): FrameLoop {
  const interval = 1000 / maxRate;
  let request: number | undefined;
  let dueAt = 0;

  function step(timestamp: number): void {
    request = requestAnimationFrame(step);
    if (timestamp < dueAt - earliness) return;
    // Counting from when it was due keeps a rate that does not divide the screen's. A long gap is not made up for.
    dueAt = (timestamp - dueAt < interval ? dueAt : timestamp) + interval;
    onFrame(performance.timeOrigin + timestamp);
  }

  return {
    setRunning(running) {
      if (running) request ??= requestAnimationFrame(step);
      else if (request !== undefined) {
        cancelAnimationFrame(request);
        request = undefined;
      }
    },
  };
}

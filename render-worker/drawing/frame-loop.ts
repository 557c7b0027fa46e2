export interface FrameLoop {
  setRunning(running: boolean): void;
}

/** Calls `onFrame` on each animation frame while running, with the frame's time on the clock that threads share. */
export function createFrameLoop(onFrame: (now: number) => void): FrameLoop {
  let request: number | undefined;

  function step(timestamp: number): void {
    request = requestAnimationFrame(step);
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

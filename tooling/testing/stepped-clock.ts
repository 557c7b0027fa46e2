import type { MainClock } from '../../main-thread/support/frame-loop.ts';

/** A clock that moves only when told. */
export interface SteppedClock extends MainClock {
  /** Moves on, and fires each timer that falls due at its own time. */
  advance(milliseconds: number): void;
  /** Moves on with no timer firing, as when a thread is busy or the machine is asleep. */
  jump(milliseconds: number): void;
  /** Gives one animation frame. */
  frame(): void;
}

/** Sums of steps such as 1000 / 60 are not exact. */
const rounding = 1e-6;

export function createSteppedClock(): SteppedClock {
  const timers = new Set<{ at: number; callback: () => void }>();
  const frameCallbacks = new Set<() => void>();
  let now = 0;

  return {
    now: () => now,
    after(milliseconds, callback) {
      const timer = { at: now + milliseconds, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    nextFrame(callback) {
      frameCallbacks.add(callback);
      return () => void frameCallbacks.delete(callback);
    },
    advance(milliseconds) {
      const end = now + milliseconds;
      for (;;) {
        const [next] = [...timers].toSorted((a, b) => a.at - b.at);
        if (!next || next.at > end + rounding) break;
        timers.delete(next);
        now = Math.max(now, next.at);
        next.callback();
      }
      now = Math.max(now, end);
    },
    jump: (milliseconds) => void (now += milliseconds),
    frame() {
      for (const callback of [...frameCallbacks]) if (frameCallbacks.delete(callback)) callback();
    },
  };
}

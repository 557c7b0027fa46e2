import type { Clock } from '../../shared/threads/clock.ts';
import { attempt, type Report } from './emitter.ts';
import type { Undo } from './undo.ts';

export interface MainClock extends Clock {
  /** Calls back at the next animation frame, and returns a function that cancels it. */
  nextFrame(callback: () => void): () => void;
}

/** Runs callbacks on every animation frame. With none, it asks for no frames. */
export interface FrameLoop {
  each(callback: () => void): Undo;
  /** Runs at the start of the next frame, also when asked for during one. */
  once(callback: () => void): Undo;
  /** Trades animation frames for a slow timer, on which UI outside a sleeping game still keeps up. */
  setDrowsy(drowsy: boolean): void;
  /** Runs a frame without waiting for one, for a tool that steps the game. */
  runNow(): void;
  dispose(): void;
}

/** Milliseconds. */
const drowsyInterval = 100;

export function createFrameLoop(clock: MainClock, report: Report): FrameLoop {
  const callbacks = new Set<() => void>();
  const next = new Set<() => void>();
  let cancel: Undo | undefined;
  let drowsy = false;
  let disposed = false;

  function request(): void {
    if (callbacks.size + next.size === 0 || disposed) return;
    cancel ??= drowsy ? clock.after(drowsyInterval, run) : clock.nextFrame(run);
  }

  function run(): void {
    cancel = undefined;
    if (next.size > 0) for (const callback of [...next]) if (next.delete(callback)) attempt(callback, report);
    for (const callback of callbacks) attempt(callback, report);
    request();
  }

  function add(set: Set<() => void>, callback: () => void): Undo {
    set.add(callback);
    request();
    return () => void set.delete(callback);
  }

  return {
    each: (callback) => add(callbacks, callback),
    once: (callback) => add(next, callback),
    setDrowsy(value) {
      drowsy = value;
      cancel?.();
      cancel = undefined;
      request();
    },
    runNow() {
      cancel?.();
      run();
    },
    dispose() {
      disposed = true;
      callbacks.clear();
      next.clear();
      cancel?.();
    },
  };
}

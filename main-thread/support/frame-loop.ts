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
  dispose(): void;
}

export function createFrameLoop(clock: MainClock, report: Report): FrameLoop {
  const callbacks = new Set<() => void>();
  const next = new Set<() => void>();
  let cancel: Undo | undefined;
  let disposed = false;

  function request(): void {
    if (callbacks.size + next.size > 0 && !disposed) cancel ??= clock.nextFrame(run);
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
    dispose() {
      disposed = true;
      callbacks.clear();
      next.clear();
      cancel?.();
    },
  };
}

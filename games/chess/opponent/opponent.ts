import { wrap, type Remote } from 'comlink';
import type { findMove, Question } from './search.ts';

/** The computer player. It thinks in a worker of its own, which starts with the first question. */
export interface Opponent {
  /** Resolves to its move, or to nothing if it is stopped first. */
  think(question: Question): Promise<string | undefined>;
  /** Ends the worker. A search never yields, so nothing gentler would reach it. */
  stop(): void;
}

interface Thread {
  worker: Worker;
  findMove: Remote<typeof findMove>;
}

function startThread(): Thread {
  const worker = new Worker(new URL('./search.worker.ts', import.meta.url), { type: 'module' });
  return { worker, findMove: wrap<typeof findMove>(worker) };
}

export function createOpponent(): Opponent {
  let thread: Thread | undefined;
  let giveUp: (() => void) | undefined;
  return {
    think: (question) =>
      new Promise((resolve, reject) => {
        thread ??= startThread();
        giveUp = () => resolve(undefined);
        thread.worker.onerror = () => reject(new Error("The computer player's worker failed."));
        thread.findMove(question).then(resolve, reject);
      }),
    stop() {
      giveUp?.();
      thread?.worker.terminate();
      thread = undefined;
    },
  };
}

import { HelperReport } from './helper-report.ts';
import type { JobBoard } from './job-board.ts';
import type { HelperHost, HelperThread } from './protocol.ts';
import type { Task } from './tasks.ts';

/** The sim's end of one helper thread. */
export class Helper {
  readonly report = new HelperReport();
  isReady = false;
  /** What to add to the helper's clock to get the sim's. */
  clockOffset = 0;
  readonly #thread: HelperThread;
  /** The version of each task that the thread was last sent. */
  readonly #versions = new Map<number, number>();
  #isStopped = false;

  constructor(host: HelperHost, board: JobBoard, onError: (helper: Helper, reason: string) => void) {
    this.#thread = host.start({
      onReady: () => {
        if (this.#isStopped) return;
        this.isReady = true;
        this.#thread.postMessage({ triptychHelper: { board: board.buffer, report: this.report.buffer } });
      },
      onError: (reason) => this.#isStopped || onError(this, reason),
    });
  }

  /** Sends what the thread lacks of a task. Until that arrives, the thread leaves the task's jobs to the others. */
  sendTask({ setup, context }: Task, id: number, version: number): void {
    const known = this.#versions.get(id);
    if (known === version) return;
    this.#versions.set(id, version);
    const first = known === undefined;
    this.#thread.postMessage({ triptychHelper: { task: id, version, setup: first ? setup : undefined, context } });
  }

  stop(): void {
    this.#isStopped = true;
    this.#thread.terminate();
  }
}

import { fail, TriptychError } from '../../shared/errors/triptych-error.ts';
import { realClock } from '../../shared/threads/clock.ts';
import { Helper } from './helper.ts';
import { JobBoard, JobShare } from './job-board.ts';
import type { HelperHost } from './protocol.ts';
import type { Task } from './tasks.ts';

/** The smallest job that is shared. One of fewer chunks is over before a helper has woken. */
export const minChunksToShare = 4;

/** Hears of one helper's part in a job. Helpers count from 1, and times are the sim's. */
export type OnHelped = (helper: number, task: string, start: number, end: number) => void;

/**
 * A sim's helper threads. They start when there is first a job worth sharing, and take part once they have loaded.
 *
 * A helper makes almost no garbage, so it might never collect the memory of a world that has ended. Instead the
 * helpers that have mapped such a world are ended, and the next job starts new ones.
 */
export class HelperPool {
  readonly host: HelperHost;
  /** What the helpers have done since the owner last set these to 0. Their time is added up, in milliseconds. */
  readonly totals = { chunks: 0, time: 0 };
  onHelped: OnHelped | undefined;
  readonly #onFailure: (error: TriptychError) => void;
  readonly #share = new JobShare();
  readonly #tasks = new WeakMap<Task, { id: number; version: number; context: unknown }>();
  /** The arenas that the present helpers have been given. */
  readonly #mapped = new Set<object>();
  #helpers: Helper[] = [];
  #board: JobBoard | undefined;
  #threads: number;
  #taskCount = 0;
  #mayStart = true;

  /** @param onFailure Hears of a helper that fails between two jobs. */
  constructor(host: HelperHost, threads: number | undefined, onFailure: (error: TriptychError) => void) {
    this.host = host;
    this.#threads = threads ?? host.defaultThreads;
    this.#onFailure = onFailure;
  }

  /** Whether a large job would get helpers, now or once they have started. */
  get isEnabled(): boolean {
    return this.#helpers.length > 0 || (this.#mayStart && this.#threads > 1);
  }

  get readyCount(): number {
    let count = 0;
    for (let i = 0; i < this.#helpers.length; i++) if (this.#helpers[i].isReady) count++;
    return count;
  }

  /** The sim's own thread counts. With `undefined`, it is the host's default. */
  setThreads(threads = this.host.defaultThreads): void {
    this.#threads = threads;
    if (this.#helpers.length >= threads) this.stop();
  }

  /**
   * Runs a task over `count` items in chunks of `size`, on this thread and on the helpers, and throws what the lowest
   * failing chunk threw. Returns false, having run nothing, if the job is too small or no helper is ready.
   */
  run(task: Task, count: number, size: number, args: ArrayLike<number>): boolean {
    if (!this.isEnabled || count < size * minChunksToShare) return false;
    const board = (this.#board ??= new JobBoard());
    while (this.#mayStart && this.#helpers.length + 1 < this.#threads) this.#start(board);
    if (this.readyCount === 0) return false;

    const { id, version } = this.#sendTask(task);
    const start = this.onHelped ? realClock.now() : 0;
    board.args.set(args);
    const ticket = board.open(id, version, count, size);
    if (this.host.waitsForHelpers) board.waitForClaim(ticket);
    board.work(ticket, task.runner, this.#share);
    board.finish(this.#share);
    board.waitForEnd();
    if (board.isHelperLost) {
      this.stop();
      fail('WORKER_FAILED', 'A helper of the sim worker has been closed.');
    }
    this.#readReports(task, start);
    return true;
  }

  /** Call when a world has ended. */
  release(arena: object): void {
    if (this.#mapped.has(arena)) this.stop();
  }

  /** Keeps the helpers that have loaded, and starts no more: a new one might load other code than the sim's. */
  freeze(): void {
    this.#mayStart = false;
    for (const helper of this.#helpers) if (!helper.isReady) this.#drop(helper);
  }

  /** Ends every helper. One may run on for a moment, so its successors get a board of their own. */
  stop(): void {
    for (const helper of this.#helpers) helper.stop();
    this.#helpers = [];
    this.#board = undefined;
    this.#mapped.clear();
  }

  #start(board: JobBoard): void {
    try {
      this.#helpers.push(new Helper(this.host, board, this.#onHelperError));
    } catch (thrown) {
      this.#giveUpStarting(String(thrown));
    }
  }

  readonly #onHelperError = (helper: Helper, reason: string): void => {
    if (helper.isReady) {
      this.stop();
      return this.#onFailure(new TriptychError('WORKER_FAILED', `A helper of the sim worker failed: ${reason}`));
    }
    this.#drop(helper);
    this.#giveUpStarting(reason);
  };

  #giveUpStarting(reason: string): void {
    if (this.#mayStart) this.host.onUnavailable(reason);
    this.#mayStart = false;
  }

  #drop(helper: Helper): void {
    helper.stop();
    this.#helpers = this.#helpers.filter((other) => other !== helper);
  }

  #sendTask(task: Task): { id: number; version: number } {
    let known = this.#tasks.get(task);
    if (!known) this.#tasks.set(task, (known = { id: ++this.#taskCount, version: 0, context: task.context }));
    if (known.context !== task.context) {
      known.context = task.context;
      known.version++;
    }
    this.#mapped.add(task.owner);
    for (let i = 0; i < this.#helpers.length; i++) {
      if (this.#helpers[i].isReady) this.#helpers[i].sendTask(task, known.id, known.version);
    }
    return known;
  }

  #readReports(task: Task, jobStart: number): void {
    const jobEnd = this.onHelped ? realClock.now() : 0;
    let { failedChunk, thrown } = this.#share;
    for (let i = 0; i < this.#helpers.length; i++) {
      const helper = this.#helpers[i];
      const { report } = helper;
      const chunks = report.takeChunks();
      if (chunks === 0) continue;
      this.totals.chunks += chunks;
      this.totals.time += report.end - report.start;
      if (report.failedChunk < failedChunk) [failedChunk, thrown] = [report.failedChunk, report.error];
      if (!this.onHelped) continue;
      // Threads' clocks can differ. A helper's part lies within the job, so each job narrows the offset.
      helper.clockOffset = Math.max(jobStart - report.start, Math.min(jobEnd - report.end, helper.clockOffset));
      this.onHelped(i + 1, task.setup.name, report.start + helper.clockOffset, report.end + helper.clockOffset);
    }
    if (failedChunk !== Infinity) throw thrown;
  }
}

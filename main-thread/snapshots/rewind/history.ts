import { blame, codeOf, fail, type TriptychError } from '../../../shared/errors/triptych-error.ts';
import type { RewindState } from '../../api/saves.ts';
import type { Undo } from '../../api/undo.ts';
import type { EngineParts } from '../../create-parts.ts';
import { createQueue } from '../../support/queue.ts';
import { takeSnapshot, type Snapshot } from '../saves/take-snapshot.ts';
import { Moments, shortestInterval, type Moment } from './moments.ts';
import { rewindScene } from './rewind-scene.ts';

/** Seconds of the game's time between tries, while it cannot be saved. */
const retryInterval = 5;
/** A sum of ticks may fall short of a round number of seconds by this much. */
const rounding = 1e-6;

/** Loads a snapshot whose scene or sim is gone. Resolves to false if a later load overtook it. */
export type LoadSnapshot = (snapshot: Snapshot) => Promise<boolean>;

const histories = new WeakMap<EngineParts, History>();

export function historyOf(parts: EngineParts): History {
  if (!histories.has(parts)) histories.set(parts, new History(parts));
  return histories.get(parts)!;
}

/**
 * An engine's recent past, for `engine.rewind` and the inspector. It is kept on main, so that it outlasts a sim that halts
 * or is replaced. Positions count the moments that are kept, and the last is the present.
 */
export class History {
  readonly moments = new Moments();
  /** Why no moment is being kept. */
  problem: TriptychError | undefined;
  readonly #parts: EngineParts;
  readonly #queue = createQueue();
  #jobs = 0;
  /** While the game stands at a moment of the history: which, and the engine's time, which a rewind leaves alone. */
  #visit: { position: number; elapsed: number; edited?: boolean } | undefined;
  /** The latest call to go somewhere, until it has ended. */
  #wanted: { position?: number } | undefined;
  /** The engine's time that was spent in abandoned futures. */
  #abandoned = 0;
  #dueAt = 0;
  /** Set while the inspector wants a history, which then reaches back past loads. */
  #load: LoadSnapshot | undefined;
  #isLoading = false;
  /** The game may be set going before a load has resolved, so the time of its swap is what counts. */
  #swappedAt = 0;
  #stopPolling: Undo | undefined;

  constructor(parts: EngineParts) {
    this.#parts = parts;
    parts.lifeCycle.on('swap', () => {
      this.#swappedAt = parts.time.elapsed;
      if (this.#isLoading) return;
      this.#dropFuture();
      this.#dueAt = 0;
      this.#followScene();
    });
    // No scene is left only when the engine is disposed of.
    parts.lifeCycle.on('leave', () => parts.lifeCycle.scenes.length === 0 && this.keepForInspector(undefined));
    this.#followScene();
  }

  get position(): number {
    return this.#wanted?.position ?? this.#visit?.position ?? this.moments.list.length;
  }

  get lastPosition(): number {
    return this.moments.list.length - (this.#visit ? 1 : 0);
  }

  get state(): RewindState {
    const { list } = this.moments;
    const now = this.#visit ? list.at(-1)!.at : this.#parts.time.elapsed - this.#abandoned;
    const since = (moment?: Moment): number => now - (moment?.at ?? now);
    return { available: since(list.find((one) => this.#isOfScene(one))), secondsBack: since(list.at(this.position)) };
  }

  /** Keeps a history of every scene, until it is called with `undefined`. */
  keepForInspector(load: LoadSnapshot | undefined): void {
    this.#load = load;
    if (load || this.#jobs === 0) this.#followScene();
    else void this.#inTurn(() => this.#followScene());
  }

  /** Goes to the moment of this scene that is nearest to so long before the present. */
  async rewind(seconds: number): Promise<number> {
    const scene =
      this.#parts.lifeCycle.scenes.at(0) ?? fail('NO_WORLD', 'There is nothing to rewind, as no scene is loaded.');
    if (!scene.def.rewind) fail('BAD_ARGUMENT', `Scene "${scene.id}" keeps no history. Give it \`rewind: true\`.`);
    if (typeof seconds !== 'number' || !(seconds >= 0))
      fail('BAD_ARGUMENT', `engine.rewind takes a number of seconds from 0 up, not ${seconds}.`);
    await this.#go({}, (list) => {
      if (this.problem) throw this.problem;
      const target = (list.at(-1)?.at ?? 0) - Math.min(seconds, this.state.available);
      const errors = list.map((one) =>
        one.scene === scene && this.#isOfScene(one) ? Math.abs(one.at - target) : Infinity,
      );
      return errors.some(Number.isFinite) ? errors.lastIndexOf(Math.min(...errors)) : list.length;
    });
    return this.state.secondsBack;
  }

  /** Holds the game still and goes ever further back, `speed` times as fast as time passes, for as long as `goesOn`. */
  async runBackward(speed: number, goesOn: () => boolean): Promise<void> {
    const { play, frames, platform } = this.#parts;
    const startedAt = platform.clock.now();
    // The shortest press still goes back by one moment.
    const from = this.state.secondsBack + shortestInterval;
    const release = play.hold();
    try {
      do {
        await this.rewind(from + (speed * (platform.clock.now() - startedAt)) / 1000);
        await new Promise<void>((resolve) => frames.once(resolve));
      } while (goesOn());
    } finally {
      release();
    }
  }

  /** Goes to that moment, unless another is asked for first. */
  seek(position: number): Promise<void> {
    return this.#go({ position }, () => position);
  }

  /** Drops the call to go somewhere that has yet to start. */
  cancelSeek(): void {
    this.#wanted = undefined;
  }

  /** Runs a tick between two rewinds. */
  step(): Promise<void> {
    return this.#inTurn(() => this.#parts.play.step().then(() => this.#noticeTicks()));
  }

  /** Runs a write to the world between two rewinds, and keeps its effect in the moment that is showing. */
  edit(write: () => Promise<unknown>): Promise<void> {
    return this.#inTurn(async () => {
      await write();
      if (this.#visit) this.#visit.edited = true;
    });
  }

  #inTurn(job: () => Promise<void> | void): Promise<void> {
    this.#jobs++;
    return this.#queue(async () => job()).finally(() => this.#jobs--);
  }

  #isOfScene({ scene }: Moment): boolean {
    return scene === this.#parts.lifeCycle.scenes[0];
  }

  /** Starts or stops taking moments, and drops those that no one can go back to. */
  #followScene(): void {
    const { lifeCycle, frames } = this.#parts;
    const isWanted = this.#load ?? lifeCycle.scenes.at(0)?.def.rewind;
    if (!isWanted) this.#stopPolling?.();
    this.#stopPolling = isWanted ? (this.#stopPolling ?? frames.poll(() => this.#update())) : undefined;
    if (this.#load || (isWanted && this.moments.list.every((one) => this.#isOfScene(one)))) return;
    this.#dropFuture();
    this.moments.drop(0, isWanted ? this.moments.list.findLastIndex((one) => !this.#isOfScene(one)) + 1 : Infinity);
    this.problem = undefined;
    this.#dueAt = 0;
  }

  /** Takes a moment if one is due. */
  #update(): void {
    const { time, sim, lifeCycle, report } = this.#parts;
    if (this.#jobs > 0) return;
    this.#noticeTicks();
    if (this.#visit || time.elapsed < this.#dueAt - rounding || sim.failure || lifeCycle.isLoading) return;
    // A frame comes a little after the moment was due. Counting from when it was due keeps up the rate.
    const from = time.elapsed - this.#dueAt < shortestInterval / 2 ? this.#dueAt : time.elapsed;
    const hadProblem = this.problem !== undefined;
    void this.#inTurn(async () => {
      const isKept = await this.#capture();
      this.#dueAt = from + (isKept ? this.moments.interval : this.problem ? retryInterval : 0);
      // The inspector's slider may have been moved meanwhile, and its positions must go on meaning what they did.
      if (this.#wanted?.position === undefined) this.moments.trim();
      if (this.problem && !hadProblem && lifeCycle.scenes.at(0)?.def.rewind) report(this.problem);
    });
  }

  #noticeTicks(): void {
    if (this.#visit && this.#parts.time.elapsed > this.#visit.elapsed) this.#dropFuture();
  }

  #dropFuture(): void {
    if (!this.#visit) return;
    const { position, elapsed } = this.#visit;
    this.#visit = undefined;
    this.#abandoned = elapsed - this.moments.list[position].at;
    this.#dueAt = elapsed + this.moments.interval;
    this.moments.drop(position + 1);
    this.moments.trim();
  }

  /** Keeps the game as it is, in place of the moment that is showing or else as a new one. Returns whether it did. */
  async #capture(): Promise<boolean> {
    const { sim, projections, lifeCycle } = this.#parts;
    try {
      projections.flush();
      const snapshot = await takeSnapshot(this.#parts);
      if (snapshot.scene !== lifeCycle.scenes[0] || !this.#stopPolling) return false;
      const position = this.#visit?.position;
      const at = position === undefined ? snapshot.elapsed - this.#abandoned : this.moments.list[position].at;
      this.moments.put(snapshot, at, position);
      this.problem = undefined;
      return true;
    } catch (thrown) {
      // These pass, and what has been kept is the way back from them.
      const passes = sim.failure ?? ['NO_WORLD', 'WORKER_FAILED', 'ENGINE_DISPOSED'].includes(codeOf(thrown) ?? '');
      if (!passes) this.problem = blame(thrown, 'NOT_CLONEABLE');
      return false;
    }
  }

  /**
   * Keeps the moment that is being left, so that coming back finds it as it was. An earlier moment is replaced only
   * after an edit, or what Managers do when they hear of a rewind would rewrite the past.
   */
  async #keepCurrentMoment(): Promise<void> {
    const visit = this.#visit;
    if (visit && !visit.edited && visit.position < this.lastPosition) return;
    const isKept = await this.#capture();
    if (isKept) this.#visit ??= { position: this.moments.list.length - 1, elapsed: this.#parts.time.elapsed };
  }

  #go(request: { position?: number }, choose: (list: readonly Moment[]) => number): Promise<void> {
    const { lifeCycle, sim } = this.#parts;
    this.#wanted = request;
    return this.#inTurn(async () => {
      if (request !== this.#wanted) return;
      const world = sim.failure ? undefined : lifeCycle.scenes.at(0)?.world;
      try {
        // Once this is answered, the world stands still and none of its messages is on the way.
        await world?.request({ type: 'hold' });
        this.#noticeTicks();
        await this.#keepCurrentMoment();
        await this.#restore(choose(this.moments.list));
      } finally {
        world?.send({ type: 'release' });
        if (request === this.#wanted) this.#wanted = undefined;
      }
    });
  }

  async #restore(position: number): Promise<void> {
    const { sim, time } = this.#parts;
    const moment = this.moments.list.at(position);
    if (!moment || (position === this.#visit?.position && !sim.failure)) return;
    const snapshot = this.moments.read(moment);
    if (this.#isOfScene(moment) && !(sim.failure && this.#load)) {
      await rewindScene(this.#parts, snapshot);
      if (this.#isOfScene(moment)) this.#visit = { position, elapsed: time.elapsed };
      return;
    }
    this.#isLoading = true;
    const isLoaded = await Promise.resolve(this.#load?.(snapshot)).finally(() => (this.#isLoading = false));
    if (isLoaded) this.#visit = { position, elapsed: this.#swappedAt };
  }
}

import type { Clock } from '../../shared/threads/clock.ts';
import { coverageAt, progressAt, type TransitionOptions, type Veil } from '../../shared/transitions.ts';
import { defer, type Deferred } from '../support/pending.ts';
import type { Undo } from '../support/undo.ts';
import { blendsPictures, toVeilStyle, type VeilStyle } from './to-veil.ts';

export interface Transitions {
  /** Also true while a cover is shut and waits for its load. */
  readonly isTransitioning: boolean;
  /** How far through its time the running transition is. At rest it is 1 under a cover, and otherwise 0. */
  readonly progress: number;
  /**
   * `fade`, `wipe` and `iris` cover the picture, and the cover stays; with `reverse` they uncover it. `crossfade` and
   * `dissolve` go from the picture as it is now to whatever is drawn next. Resolves to true at the end, or to false
   * if it is cancelled or another takes over.
   */
  start(options: TransitionOptions & { reverse?: boolean }): Promise<boolean>;
  /** Ends any transition, and removes any cover at once. */
  cancel(): void;
}

/** A transition around a swap: out, swap, in. If another transition takes over, what is left of it does nothing. */
export interface Passage {
  /** Resolves once the swap will not be seen. */
  hidden(): Promise<unknown>;
  /** Shows what is there now, whether or not the swap was made. */
  reveal(): Promise<unknown>;
}

export interface TransitionManager {
  readonly transitions: Transitions;
  /** Checks the options, and returns what begins the passage, if they call for one. A cover starts to close then. */
  plan(options: TransitionOptions | undefined): (() => Passage) | undefined;
  dispose(): void;
}

export interface TransitionManagerOptions {
  clock: Clock;
  /** Gives the render worker its veil; with `capture`, the picture as it is now becomes the veil's. */
  show(veil: Veil | undefined, capture: boolean): Promise<void>;
}

/**
 * The render worker draws a transition by itself, from its start time. Main ends it by a timer, so that it ends in a
 * hidden tab too.
 */
export function createTransitionManager({ clock, show }: TransitionManagerOptions): TransitionManager {
  let veil: Veil | undefined;
  let running: (Deferred<boolean> & { cancel: Undo }) | undefined;
  /** Whoever may change the veil next. */
  let owner: object | undefined;
  let disposed = false;

  /** Where a cover that takes over starts from. */
  const covered = (): number | undefined => (veil && !blendsPictures(veil) ? coverageAt(veil, clock.now()) : undefined);

  /** Resolves once the render worker has it. The loss of that worker is reported elsewhere. */
  function setVeil(next: Veil | undefined, capture = false): Promise<void> {
    running?.cancel();
    running?.resolve(false);
    running = undefined;
    veil = next;
    return show(next, capture).catch(() => {});
  }

  function animate(style: VeilStyle, from: number, to: number, capture = false): Promise<boolean> {
    if (disposed) return Promise.resolve(false);
    const outcome = defer<boolean>();
    // One that takes over part-way has less far to go.
    const duration = style.duration * Math.abs(to - from);
    void setVeil({ ...style, from, to, duration, start: clock.now() }, capture);
    const finish = (): void => {
      running = undefined;
      if (to === 0) void setVeil(undefined);
      // A timer may fire a moment early, and a cover that is not quite shut would open the way that it closed.
      else veil = { ...veil!, duration: 0 };
      outcome.resolve(true);
    };
    if (duration > 0) running = { ...outcome, cancel: clock.after(duration, finish) };
    else finish();
    return outcome.promise;
  }

  function cancel(): void {
    owner = undefined;
    if (veil) void setVeil(undefined);
  }

  /** Waits for the cover that is closing, and for any that takes over from it. */
  async function whenShut(): Promise<void> {
    if (!running || veil?.to !== 1) return;
    if (!(await running.promise)) await whenShut();
  }

  function begin(style: VeilStyle): Passage {
    const blends = blendsPictures(style);
    const passage: Passage = {
      async hidden() {
        if (!blends) return whenShut();
        if (owner !== passage || disposed) return undefined;
        return setVeil({ ...style, from: 1, to: 1, duration: 0, start: clock.now() }, true);
      },
      async reveal() {
        if (owner !== passage) return;
        owner = undefined;
        if (veil) await animate(shown(), coverageAt(veil, clock.now()), 0);
      },
    };
    // Until a blend has taken its picture, the veil that is up is an earlier transition's.
    const shown = (): VeilStyle => (veil?.type === style.type ? style : { ...veil!, duration: style.duration });
    owner = passage;
    if (!blends) void animate(style, covered() ?? 0, 1);
    return passage;
  }

  return {
    transitions: {
      get isTransitioning() {
        return running !== undefined || (owner !== undefined && veil !== undefined);
      },
      get progress() {
        return veil ? progressAt(veil, clock.now()) : 0;
      },
      async start(options) {
        const style = toVeilStyle(options);
        if (!style) {
          if (options.reverse) cancel();
          return true;
        }
        owner = undefined;
        if (blendsPictures(style)) return animate(style, 1, 0, true);
        return options.reverse ? animate(style, covered() ?? 1, 0) : animate(style, covered() ?? 0, 1);
      },
      cancel,
    },
    plan(options) {
      const style = options && toVeilStyle(options);
      return style && (() => begin(style));
    },
    dispose() {
      disposed = true;
      cancel();
    },
  };
}

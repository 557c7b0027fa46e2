import type { Color } from 'chess.js';

/** Both players' time, as a function of the engine's, which is why it needs no care when the game pauses. */
export interface Clocks {
  /** The seconds that each side had at `since`. */
  readonly banked: Readonly<Record<Color, number>>;
  readonly running: Color | null;
  readonly since: number;
}

export const createClocks = (seconds: number): Clocks => ({
  banked: { w: seconds, b: seconds },
  running: null,
  since: 0,
});

export const timeLeft = ({ banked, running, since }: Clocks, side: Color, now: number): number =>
  Math.max(0, banked[side] - (side === running ? now - since : 0));

/** Stops the clock that is running, and starts `next`'s. */
export const press = (clocks: Clocks, next: Color | null, now: number): Clocks => ({
  banked: { w: timeLeft(clocks, 'w', now), b: timeLeft(clocks, 'b', now) },
  running: next,
  since: now,
});

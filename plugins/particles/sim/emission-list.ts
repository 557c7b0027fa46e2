import type { PlainEffect } from '../sections.ts';
import { maxEmissions } from './checks.ts';

/** A position and then a rotation. */
export const poseLength = 7;

/**
 * Where the numbers of one emission are in a list's `rows`. Saves hold rows as they are.
 *
 * An emitter's phase is how many particles it has given off, with the fraction of the next. A particle's index is the
 * whole number that the phase reaches at its birth. A burst's phase goes from 0 to its count in no time.
 */
export const Row = {
  /** Ascends through a list. */
  id: 0,
  /** The same for all of one emitter's emissions. */
  seed: 1,
  /** The emitter, or 0 for a burst. */
  entity: 2,
  placement: 3,
  /** The world's time at `startPhase`. */
  start: 4,
  /** Seconds between two births. */
  interval: 5,
  startPhase: 6,
  endPhase: 7,
  scale: 8,
  tint: 9,
  /** Two poses, whose meaning depends on the `placement`. */
  from: 10,
  to: 10 + poseLength,
  length: 10 + 2 * poseLength,
} as const;

/** The index of an emission's oldest particle that was born at `time` or later. It may lie past the last one. */
export function firstBornSince(rows: Float64Array, at: number, time: number): number {
  const late = time - rows[at + Row.start];
  // A burst's interval is 0, so once it is late, all of it is.
  return Math.ceil(rows[at + Row.startPhase] + (late > 0 ? late / rows[at + Row.interval] : 0));
}

export interface SavedEmissions {
  rows: Float64Array;
  nextId: number;
}

/** One effect's emissions in one world, oldest first. An emission is named by the offset of its row. */
export class EmissionList {
  readonly effect: PlainEffect;
  /** `add` may replace it. */
  rows: Float64Array = new Float64Array(0);
  /** The offset after the last row. */
  end = 0;
  #nextId = 1;

  constructor(effect: PlainEffect) {
    this.effect = effect;
  }

  /** Appends a row that has only its id, for the caller to fill. Returns -1 if the list is full. */
  add(): number {
    const at = this.end;
    if (at >= maxEmissions * Row.length) return -1;
    if (at === this.rows.length) {
      const rows = new Float64Array(Math.max(16 * Row.length, 2 * at));
      rows.set(this.rows);
      this.rows = rows;
    }
    this.rows[at + Row.id] = this.#nextId++;
    this.end += Row.length;
    return at;
  }

  /** Returns -1 if that emission is over. */
  find(id: number): number {
    const { rows, end } = this;
    let low = 0;
    for (let high = end / Row.length; low < high;) {
      const middle = (low + high) >> 1;
      if (rows[middle * Row.length + Row.id] < id) low = middle + 1;
      else high = middle;
    }
    const at = low * Row.length;
    return at < end && rows[at + Row.id] === id ? at : -1;
  }

  /** Drops the emissions whose particles were all dead by this time. */
  retire(time: number): void {
    const { rows, end } = this;
    const oldestBirth = time - this.effect.life[1];
    let kept = 0;
    for (let at = 0; at < end; at += Row.length) {
      if (firstBornSince(rows, at, oldestBirth) >= rows[at + Row.endPhase]) continue;
      if (kept < at) for (let i = 0; i < Row.length; i++) rows[kept + i] = rows[at + i];
      kept += Row.length;
    }
    this.end = kept;
  }

  save(): SavedEmissions {
    return { rows: this.rows.slice(0, this.end), nextId: this.#nextId };
  }

  restore({ rows, nextId }: SavedEmissions): void {
    this.rows = rows;
    this.end = rows.length;
    this.#nextId = nextId;
  }
}

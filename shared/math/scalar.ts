import { exp } from './powers.ts';

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export const square = (value: number): number => value * value;

export const lerp = (from: number, to: number, t: number): number => from + (to - from) * t;

/** Moves `from` toward `to`, alike at any tick rate. After `1 / rate` seconds, about a third of the gap is left. */
export const damp = (from: number, to: number, rate: number, delta: number): number =>
  lerp(from, to, 1 - exp(-rate * delta));

import { clamp, portable } from 'triptych-engine/shared';

/** How far along a lift is, from 0 to 1 and back in each `period`. The wave overshoots and is cut off, so it waits at each end. */
export const shuttle = (seconds: number, period: number): number =>
  clamp(0.5 - 0.7 * portable.cos((seconds / period) * 2 * Math.PI), 0, 1);

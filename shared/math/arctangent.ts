import { cell } from './cell.ts';

/** The arctangents of 0, 1/8, 2/8 and so on to 1. */
const eighths = [
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.3587706702705722,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
];

export function atan2(y: number, x: number): number {
  cell[0] = y;
  cell[1] = x;
  arctangent();
  return cell[0];
}

export const atan = (slope: number): number => atan2(slope, 1);
export const asin = (sine: number): number => atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
export const acos = (cosine: number): number => atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);

/** Folds the direction into the first eighth of the circle, and takes a Taylor series from the table's entry below it. */
function arctangent(): void {
  const y = cell[0];
  const x = cell[1];
  const rise = Math.abs(y);
  const run = Math.abs(x);
  // Two zeros or two infinities have no ratio, but they do have an angle.
  const slope = rise === run ? Math.sign(rise) : Math.min(rise, run) / Math.max(rise, run);
  const eighth = (slope * 8) | 0;
  const t = (slope - eighth / 8) / (1 + (slope * eighth) / 8);
  const t2 = t * t;
  const t4 = t2 * t2;
  const plus = 1 / 5 + t4 * (1 / 9 + t4 * (1 / 13 + t4 * (1 / 17)));
  const minus = 1 / 3 + t4 * (1 / 7 + t4 * (1 / 11 + t4 * (1 / 15)));
  let angle = eighths[eighth] + (t + t * t2 * (t2 * plus - minus));
  // Dividing shows the sign of a zero.
  const behind = x < 0 || 1 / x < 0;
  if (rise > run) angle = Math.PI / 2 + (behind ? angle : -angle);
  else if (behind) angle = Math.PI - angle;
  cell[0] = y < 0 || 1 / y < 0 ? -angle : angle;
}

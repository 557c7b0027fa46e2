import { cell } from './cell.ts';

// A quarter turn in four parts. The first three are short, so their products with a count of quarters are exact.
const quarterHigh = /* @__PURE__ */ Math.fround(Math.PI / 2);
const quarterLow = Math.PI / 2 - quarterHigh;
/** What `Math.PI / 2` lacks of the true value. */
const tail = 6.123233995736766e-17;
const tailHigh = /* @__PURE__ */ Math.fround(tail);
const tailLow = tail - tailHigh - 1.4973849048591698e-33;

export function sin(angle: number): number {
  cell[0] = angle;
  sine(0);
  return cell[0];
}

export function cos(angle: number): number {
  cell[0] = angle;
  sine(1);
  return cell[0];
}

export const tan = (angle: number): number => sin(angle) / cos(angle);

/** The sine of the cell's angle plus `ahead` quarter turns, by a Taylor series about the nearest quarter turn. */
function sine(ahead: number): void {
  let angle = cell[0];
  if (angle === 0 && ahead === 0) return;
  if (Math.abs(angle) > 1e7) {
    // Too many quarters to count exactly, so whole turns go first. A remainder is always exact.
    const turn = 2 * Math.PI;
    const rest = angle % turn;
    angle = (rest - ((angle - rest) / turn) * 4 * tail) % turn;
  }
  const quarters = Math.floor(angle * (2 / Math.PI) + 0.5);
  const exact = angle - quarters * quarterHigh - quarters * quarterLow;
  const x = exact - quarters * tailHigh;
  const lost = exact - x - quarters * tailHigh - quarters * tailLow;
  const x2 = x * x;
  const x4 = x2 * x2;
  const quadrant = (quarters + ahead) & 3;
  // The terms go in two chains, which the processor works out side by side.
  if (quadrant & 1) {
    const plus = 1 / 24 + x4 * (1 / 40320 + x4 * (1 / 479001600 + x4 * (1 / 20922789888000)));
    const minus = 1 / 720 + x4 * (1 / 3628800 + x4 * (1 / 87178291200));
    cell[0] = (2 - quadrant) * (1 - (x2 / 2 - (x4 * (plus - x2 * minus) - x * lost)));
  } else {
    const plus = 1 / 120 + x4 * (1 / 362880 + x4 * (1 / 6227020800 + x4 * (1 / 355687428096000)));
    const minus = 1 / 6 + x4 * (1 / 5040 + x4 * (1 / 39916800 + x4 * (1 / 1307674368000)));
    cell[0] = (1 - quadrant) * (x + (x * x2 * (x2 * plus - minus) + lost));
  }
}

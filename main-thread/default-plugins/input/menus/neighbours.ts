export type Direction = 'up' | 'down' | 'left' | 'right';

export const isVertical = (direction: Direction): boolean => direction === 'up' || direction === 'down';

/** 1 for down and right, and -1 for up and left. */
export const signOf = (direction: Direction): number => (direction === 'down' || direction === 'right' ? 1 : -1);

/** A box as seen by one who faces a direction: from `start` to `end` ahead, and from `low` to `high` across. */
type Span = Record<'start' | 'end' | 'low' | 'high', number>;

/** A checkbox or a file input is often hidden inside the label that stands for it. */
export const boxOf = (control: Element): DOMRect => (control.closest('label') ?? control).getBoundingClientRect();

function spanOf(control: Element, direction: Direction): Span {
  const { left, top, right, bottom } = boxOf(control);
  const [start, end, low, high] = isVertical(direction) ? [top, bottom, left, right] : [left, right, top, bottom];
  return signOf(direction) > 0 ? { start, end, low, high } : { start: -end, end: -start, low, high };
}

/** Neighbours may overlap a little, as when the one with the focus is drawn larger. */
const isAhead = (from: Span, to: Span): boolean =>
  to.start >= from.end - Math.min(from.end - from.start, to.end - to.start) / 4;

/**
 * The control that lies next in a direction: the nearest, where a step aside counts for more than a step ahead.
 *
 * @param wraps Up and down then start again from the far side. Where nothing lies there either, as in a single row, they
 * follow the order of the document.
 */
export function findNeighbour(
  from: HTMLElement,
  controls: readonly HTMLElement[],
  direction: Direction,
  wraps = false,
): HTMLElement | undefined {
  if (wraps && !isVertical(direction)) return undefined;
  const here = spanOf(from, direction);
  let best: HTMLElement | undefined;
  let lowest = Infinity;
  for (const control of controls) {
    const there = spanOf(control, direction);
    if (control === from || !(wraps ? isAhead(there, here) : isAhead(here, there))) continue;
    const aside = Math.max(there.low - here.high, here.low - there.high);
    // Left and right keep to the row while it has more. Up and down go to the next row, though it may be shorter.
    const detour = aside < -1 ? 0 : aside * 2 + (isVertical(direction) ? 0 : 1e6);
    const offCentre = Math.abs(there.low + there.high - here.low - here.high) / 2;
    const cost = there.start - here.end + detour + offCentre / 20;
    if (cost < lowest) [best, lowest] = [control, cost];
  }
  if (best || !wraps) return best;
  return controls.at((controls.indexOf(from) + signOf(direction)) % controls.length);
}

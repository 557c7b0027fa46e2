/** Scrolls the game's own UI. `scrollIntoView` would also scroll the page around it. */
import { boxOf, isVertical, signOf, type Direction } from './neighbours.ts';

/** Pixels kept in sight round a control, for its focus ring. */
const margin = 8;

const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';

/** Whether the player could scroll a box to more than it shows. */
export function isScroller(box: Element): boolean {
  if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return false;
  const { overflowX, overflowY } = getComputedStyle(box);
  return scrolls(overflowX) || scrolls(overflowY);
}

/** Those around a control, innermost first. */
export function scrollersOf(control: Element, root: Element): Element[] {
  const found: Element[] = [];
  for (let box = control.parentElement; box && box !== root; box = box.parentElement)
    if (isScroller(box)) found.push(box);
  return found;
}

/** How far to scroll, given how far a control starts before a box and ends after it. If both, its start is shown. */
const shortfall = (before: number, after: number): number =>
  before > 0 ? -before : Math.max(0, Math.min(after, -before));

export function reveal(control: Element, root: Element): void {
  for (const box of scrollersOf(control, root)) {
    const [inner, outer] = [boxOf(control), box.getBoundingClientRect()];
    // Rectangles are measured after CSS transforms, and scrolling before them.
    const zoom = outer.height / (box as HTMLElement).offsetHeight;
    box.scrollBy({
      left: shortfall(outer.left - inner.left + margin, inner.right - outer.right + margin) / zoom,
      top: shortfall(outer.top - inner.top + margin, inner.bottom - outer.bottom + margin) / zoom,
      behavior: 'instant',
    });
  }
}

/** Scrolls to text that lies beyond the last control. Returns whether there was any. */
export function scrollOn(box: Element, direction: Direction): boolean {
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = box;
  const share = signOf(direction) / 3;
  const step = isVertical(direction) ? { top: clientHeight * share } : { left: clientWidth * share };
  box.scrollBy({ ...step, behavior: 'instant' });
  // Less than this is only the box's padding, and the press should not seem to have done nothing.
  return Math.abs(box.scrollTop - scrollTop + box.scrollLeft - scrollLeft) > 3 * margin;
}

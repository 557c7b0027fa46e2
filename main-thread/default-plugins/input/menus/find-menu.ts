import type { View } from '../../../api/ui.ts';
import { scrollersOf } from './scrolling.ts';

/** The controls that the player can reach now. */
export interface Menu {
  /** Never empty. The menu's own come first, in the order of the document. */
  controls: HTMLElement[];
  /** The dialog, marked element or layer that it lies in. */
  container: Element;
}

const focusable = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';
/** A group of these keeps all but one out of the Tab order, and leaves the rest to arrow keys. */
const grouped = '[role^=menuitem], [role=option], [role=radio], [role=tab]';
const unusable = '[inert], [aria-disabled=true], [data-menu=off], [data-occluded], details:not([open]) > :not(summary)';
const marked = '[data-menu]:not([data-menu=off])';
/** In `:is`, so that a browser with no popovers ignores that part. */
const boxes = `:is(dialog[open], [aria-modal=true], :popover-open, ${marked})`;
const layers = '[data-triptych-layer]';

function isUsable(control: HTMLElement, root: HTMLElement, picture: DOMRect): boolean {
  if (control.tabIndex < 0 && !control.isContentEditable && !control.matches(grouped)) return false;
  if (control.matches(':disabled') || control.closest(unusable)) return false;
  if (control.getClientRects().length === 0 || getComputedStyle(control).visibility !== 'visible') return false;
  // A browser draws these over the whole page.
  if (control.closest(':is(:modal, :popover-open)')) return true;
  const outermost = scrollersOf(control, root).at(-1) ?? control.closest('label') ?? control;
  const { left, top, right, bottom } = outermost.getBoundingClientRect();
  return right >= picture.left && left <= picture.right && bottom >= picture.top && top <= picture.bottom;
}

/** Scenes' and modes' layers share a parent. Those directly in `ui`, such as a replay's, lie over all of them. */
const heightOf = (layer: HTMLElement, ui: HTMLElement): number =>
  Number(layer.style.zIndex) + (layer.parentElement === ui ? 1e6 : 0);

/** @param isInPlay Then only a modal dialog, or an element with `data-menu`, is a menu. */
export function findMenu({ root, ui }: View, isInPlay: boolean): Menu | undefined {
  const picture = root.getBoundingClientRect();
  const usable = [...ui.querySelectorAll<HTMLElement>(focusable)].filter(
    (control) => (!isInPlay || control.closest(`${marked}, dialog:modal`)) && isUsable(control, root, picture),
  );
  if (usable.length === 0) return undefined;
  const within = (container: Element): HTMLElement[] => usable.filter((control) => container.contains(control));
  const withControls = (parent: Element, selector: string): HTMLElement[] =>
    [...parent.querySelectorAll<HTMLElement>(selector)].filter((element) => within(element).length > 0);

  const modal = withControls(ui, 'dialog:modal').at(-1);
  const layer = withControls(ui, layers)
    .toSorted((a, b) => heightOf(a, ui) - heightOf(b, ui))
    .at(-1);
  const box = withControls(modal ?? layer ?? ui, boxes).at(-1) ?? modal;
  if (box) return { controls: within(box), container: box };
  if (!layer) return { controls: usable, container: ui };
  // What a plugin has added to the view belongs to no scene, and goes with whichever is on top.
  const shared = layer.parentElement === ui ? [] : usable.filter((control) => !control.closest(layers));
  return { controls: [...within(layer), ...shared], container: layer };
}

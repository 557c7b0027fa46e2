import type { Undo } from '../api/undo.ts';
import { createElement } from '../support/create-element.ts';
import { ownBindings } from './bindings.ts';

/** Adds and removes the elements that hold layers of UI, and can put off showing those changes. */
export interface LayerHost {
  add(zIndex: number): HTMLElement;
  /** Calls `onGone` when the layer has left the page, which during a hold is at the end of the hold. */
  remove(layer: HTMLElement, onGone: () => void): void;
  /**
   * Keeps the UI looking as it does until undone. A layer that is removed meanwhile stays in sight but is inert, and
   * one that is added works but is transparent.
   */
  hold(): Undo;
}

export function createLayerHost(parent: HTMLElement): LayerHost {
  const incoming = new Set<HTMLElement>();
  const outgoing = new Map<HTMLElement, () => void>();
  let holds = 0;

  function remove(layer: HTMLElement, onGone: () => void): void {
    if (holds === 0 || incoming.delete(layer)) {
      layer.remove();
      return onGone();
    }
    layer.toggleAttribute('inert', true);
    layer.setAttribute('aria-hidden', 'true');
    outgoing.set(layer, onGone);
  }

  function release(): void {
    if (--holds > 0) return;
    for (const layer of incoming) layer.style.opacity = '';
    for (const [layer, onGone] of outgoing) remove(layer, onGone);
    incoming.clear();
    outgoing.clear();
  }

  parent.setAttribute(ownBindings, '');
  return {
    add(zIndex) {
      const layer = createElement(parent, 'div', `position:absolute;inset:0;z-index:${zIndex};pointer-events:none`);
      // Menus look for the topmost.
      layer.dataset.triptychLayer = '';
      if (holds === 0) return layer;
      layer.style.opacity = '0';
      incoming.add(layer);
      // A game that looks up one of its elements in the document must find the new one, not the outgoing one.
      [...parent.children].find((other) => outgoing.has(other as HTMLElement))?.before(layer);
      return layer;
    },
    remove,
    hold() {
      holds++;
      return release;
    },
  };
}

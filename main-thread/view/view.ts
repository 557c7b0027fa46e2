import { fail } from '../../shared/errors/triptych-error.ts';

/** The engine's own elements. It makes no others outside them, and styles them inline, so the page is untouched. */
export interface View {
  root: HTMLElement;
  /** Holds the canvas, and stays when that is replaced along with the render worker. */
  picture: HTMLElement;
  /** Over the canvas; holds the layers of UI. */
  ui: HTMLElement;
  dispose(): void;
}

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  style: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.ownerDocument.createElement(tag);
  element.style.cssText = style;
  parent.append(element);
  return element;
}

export function createView(container: HTMLElement | null): View {
  if (!container?.ownerDocument) {
    fail('BAD_ARGUMENT', '`container` must be the element to draw in. Does it exist yet, and is its id right?');
  }
  // In a container with no height of its own, the percentage means nothing and the aspect ratio takes over.
  const size = 'width:100%;height:100%;aspect-ratio:16/9';
  const root = createElement(container, 'div', `position:relative;${size};overflow:clip;isolation:isolate`);
  const picture = createElement(root, 'div', 'position:absolute;inset:0');
  const ui = createElement(root, 'div', 'position:absolute;inset:0;pointer-events:none');
  return { root, picture, ui, dispose: () => root.remove() };
}

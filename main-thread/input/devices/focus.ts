export interface Focus {
  /** Whether the player's attention is on this engine. */
  readonly held: boolean;
  /** Whether an element got the focus from a pointer, as opposed to Tab or a script. */
  cameByPointer(element: Element): boolean;
}

/** A game that fills this much of the window is the page, and needs no click before it takes keys. */
const fullPage = 0.9;

/**
 * Follows whether the engine has the focus. It keeps it when a focused button is removed with its UI, which leaves
 * the document with no focused element, and loses it when the player goes to anything else.
 */
export function trackFocus(root: HTMLElement, onLost: () => void, signal: AbortSignal): Focus {
  const page = root.ownerDocument;
  let held = false;
  let pointedAt: EventTarget[] = [];

  function follow(event: Event): void {
    held = event.composedPath().includes(root);
    if (!held) onLost();
  }

  const options = { capture: true, signal };
  root.tabIndex = 0;
  root.style.outline = 'none';
  page.addEventListener('focusin', follow, options);
  page.addEventListener('pointerdown', follow, options);
  // Again on the root, which a closed shadow tree would hide from the listeners above.
  root.addEventListener('focusin', follow, options);
  root.addEventListener('pointerdown', follow, options);
  root.addEventListener('pointerdown', (event) => (pointedAt = event.composedPath()), options);
  root.addEventListener('focusin', ({ target }) => (pointedAt = pointedAt.includes(target!) ? pointedAt : []), options);
  page.defaultView?.addEventListener('blur', onLost, { signal });

  const { width, height } = root.getBoundingClientRect();
  const isThePage = width * height >= innerWidth * innerHeight * fullPage && window === window.top;
  if (isThePage && page.activeElement === page.body) {
    root.focus({ preventScroll: true });
    held = true;
  }

  return {
    get held() {
      return held;
    },
    cameByPointer: (element) => pointedAt.includes(element),
  };
}

import type { Engine } from 'triptych-engine';

/** Opens the inspector for `?inspect`, and has the key under Escape open and close it. */
export function offerInspector(engine: Engine): void {
  let wanted = false;
  let close: (() => void) | undefined;

  async function toggle(): Promise<void> {
    wanted = !wanted;
    const { openInspector } = await import('triptych-engine/inspector');
    close?.();
    close = wanted ? openInspector(engine) : undefined;
  }

  addEventListener('keydown', ({ code, repeat, defaultPrevented, target }) => {
    const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (code === 'Backquote' && !repeat && !defaultPrevented && !isTyping) void toggle();
  });
  if (new URLSearchParams(location.search).has('inspect')) void toggle();
}

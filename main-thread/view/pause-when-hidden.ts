import type { Undo } from '../support/undo.ts';
import type { PlayControl } from '../time/play-state.ts';

export function pauseWhenHidden(page: Document, play: PlayControl, signal: AbortSignal): void {
  let resume: Undo | undefined;

  function follow(): void {
    const held = resume;
    resume = page.hidden ? play.hold({ outlastsPlay: true }) : undefined;
    held?.();
  }

  page.addEventListener('visibilitychange', follow, { signal });
  follow();
}

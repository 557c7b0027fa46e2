import type { EngineParts } from '../engine/create-parts.ts';
import type { Undo } from '../support/undo.ts';

/** Stops the ticks while the picture cannot be seen. It is no pause: the page around a game may still dispatch to it. */
export function sleepOffScreen({ platform, play, frames }: EngineParts): void {
  let wake: Undo | undefined;
  platform.onScreen?.((onScreen) => {
    const asleep = wake;
    wake = onScreen ? undefined : play.holdClock();
    asleep?.();
    frames.setDrowsy(!onScreen);
  });
}

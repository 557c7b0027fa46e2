import type { EngineParts } from '../engine/create-parts.ts';

/** Has the game sleep while its picture cannot be seen. It is no pause: the page around it may still dispatch to it. */
export function sleepOffScreen({ platform, play, frames }: EngineParts): void {
  platform.onScreen?.((onScreen) => {
    play.setAsleep(!onScreen);
    frames.setDrowsy(!onScreen);
  });
}

import type { Block } from '../../shared/frames/block.ts';
import type { PutSection } from '../../shared/frames/frame-writer.ts';

export interface Capture {
  /** Copies what it publishes out of the world. `blend` says that the world has ticked since the last time. */
  capture(blend: boolean): void;
  put(put: PutSection): void;
}

// What runs once a tick loops by index. V8 takes minutes to find it worth its best compiler, and until then a
// `for…of` makes an object for each element.

/** Several as one. */
export function allOf(parts: readonly Capture[]): Capture {
  return {
    capture(blend) {
      for (let i = 0; i < parts.length; i++) parts[i].capture(blend);
    },
    put(put) {
      for (let i = 0; i < parts.length; i++) parts[i].put(put);
    },
  };
}

export function putEach(put: PutSection, sections: readonly { key: string; block: Block }[]): void {
  for (let i = 0; i < sections.length; i++) put(sections[i].key, sections[i].block);
}

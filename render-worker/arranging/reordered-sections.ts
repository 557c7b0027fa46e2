import type { Frame } from '../../shared/frames/frame.ts';

/** What buffers are filled from: a frame, or its sections in another order. */
export interface Sections {
  version(key: string): number;
  view(key: string, array: Uint8ArrayConstructor): Uint8Array;
}

interface ReorderedSections extends Sections {
  /** @param slots How many the frame has, of which `order` may leave some out. */
  setOrder(order: Int32Array, slots: number): void;
}

/** Enough that a buffer never meets the same number again, and few enough that versions stay exact. */
const orderVersions = 2 ** 16;

/** Shows a batch's sections with their slots in a given order. A view lasts until the next is asked for. */
export function createReorderedSections(frame: Frame): ReorderedSections {
  let order: Int32Array = new Int32Array(0);
  let slots = 0;
  let orderVersion = 0;
  let scratch = new Int32Array(0);

  return {
    setOrder(next, slotCount) {
      order = next;
      slots = slotCount;
      orderVersion = (orderVersion + 1) % orderVersions;
    },
    version: (key) => frame.version(key) * orderVersions + orderVersion,
    view(key) {
      const words = frame.view(key, Int32Array);
      const width = words.length / slots;
      const length = order.length * width;
      if (scratch.length < length) scratch = new Int32Array(Math.ceil(length * 1.25));
      gather(scratch, words, order, width);
      return new Uint8Array(scratch.buffer, 0, length * 4);
    },
  };
}

function gather(out: Int32Array, words: Int32Array, order: Int32Array, width: number): void {
  for (let index = 0, to = 0; index < order.length; index++) {
    for (let from = order[index] * width, end = from + width; from < end; from++) out[to++] = words[from];
  }
}

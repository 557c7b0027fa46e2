import { boxLength, copyBox, roomFor, type BoxList } from './box-list.ts';
import { stepOf, zShare } from './hash-grid.ts';

const bitsForEachBox = 64;

/**
 * The ground that some boxes cover, seen from above, as a bit for each small square. Squares share bits, so it can
 * only rule a place out; but most targets are near no trigger, and this says so for a fraction of a search.
 */
export class Footprint {
  #bits = new Int32Array(0);
  #mask = 0;
  #scale = 1;
  /** Boxes are marked this much larger, so that one no wider can be judged by its low corner alone. */
  #margin = 0;

  /** @param square A length that no box is very many times wider than. */
  mark({ bounds, count }: BoxList, square: number): void {
    const mask = (this.#mask = -1 >>> Math.clz32(count * bitsForEachBox));
    const bits = (this.#bits = roomFor(this.#bits, (mask >> 5) + 1).fill(0));
    const scale = (this.#scale = 1 / square);
    const reach = (this.#margin = square / 4) * 1.001;
    const step = stepOf(mask, zShare);
    for (let at = 0; at < count * boxLength; at += boxLength) {
      const x = Math.floor((bounds[at] - reach) * scale);
      const z = Math.floor((bounds[at + 2] - reach) * scale);
      const width = Math.floor(bounds[at + 3] * scale) - x;
      for (let row = Math.floor(bounds[at + 5] * scale) - z; row >= 0; row--) {
        const first = (x | 0) + Math.imul((z | 0) + row, step);
        for (let bit = first; bit <= first + width; bit++) bits[(bit & mask) >> 5] |= 1 << bit;
      }
    }
  }

  /** Copies the boxes that may touch a marked one. */
  filter({ bounds, count }: BoxList, near: BoxList): void {
    const bits = this.#bits;
    const mask = this.#mask;
    const scale = this.#scale;
    const margin = this.#margin;
    const step = stepOf(mask, zShare);
    const kept = near.reserve(count);
    let to = 0;
    for (let at = 0; at < count * boxLength; at += boxLength) {
      const x = bounds[at];
      const z = bounds[at + 2];
      const bit = ((Math.floor(x * scale) | 0) + Math.imul(Math.floor(z * scale) | 0, step)) & mask;
      if (((bits[bit >> 5] >> bit) & 1) === 0 && bounds[at + 3] - x <= margin && bounds[at + 5] - z <= margin) continue;
      copyBox(kept, to, bounds, at);
      to += boxLength;
    }
    near.count = to / boxLength;
  }
}

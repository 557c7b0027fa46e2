import type { Entity } from '../../shared/components/entity-ref.ts';
import { boxLength, entityAt, roomFor, type BoxList } from './box-list.ts';
import { stepOf, zShare } from './hash-grid.ts';

const slotsForEachBox = 8;
/** A square with more triggers than this, as where they are stacked high, is better searched in three dimensions. */
const mostInSquare = 12;
export const crowded = -1;

/** Triggers seen from above, with a list for each square of those that come within `margin` of it. */
export class GroundPlan {
  /** Two numbers for each: a trigger, and where the next link is, or 0. */
  links = new Int32Array(0);
  /** Squares to a unit of length. */
  scale = 1;
  margin = 0;
  /** For each slot, which squares share: where its first link is, 0 for none, or `crowded`. */
  #heads = new Int32Array(0);
  #mask = 0;
  #zStep = 0;

  /** @param square A length that no box is very many times wider than. */
  draw({ bounds, count }: BoxList, square: number): void {
    const mask = (this.#mask = (-1 >>> Math.clz32(count * slotsForEachBox)) | 0);
    this.#zStep = stepOf(mask, zShare);
    this.#heads = roomFor(this.#heads, mask + 1).fill(0);
    const scale = (this.scale = 1 / square);
    // With a little to spare for rounding.
    const reach = (this.margin = square / 4) * 1.01;
    let end = 2;
    for (let at = 0; at < count * boxLength; at += boxLength) {
      const x = Math.floor((bounds[at] - reach) * scale);
      const z = Math.floor((bounds[at + 2] - reach) * scale);
      const width = Math.floor((bounds[at + 3] + reach) * scale) - x + 1;
      const depth = Math.floor((bounds[at + 5] + reach) * scale) - z + 1;
      this.links = roomFor(this.links, end + width * depth * 2);
      for (let i = 0; i < width * depth; i++, end += 2) {
        this.#link(this.#slotOf((x | 0) + (i % width), (z | 0) + ((i / width) | 0)), bounds[at + entityAt] | 0, end);
      }
    }
  }

  /** Where the list of a square starts, 0 if it is empty, or `crowded`. */
  headOf(x: number, z: number): number {
    return this.#heads[this.#slotOf(x, z)];
  }

  #slotOf(x: number, z: number): number {
    return (x + Math.imul(z, this.#zStep)) & this.#mask;
  }

  #link(slot: number, trigger: Entity, at: number): void {
    const { links } = this;
    const head = this.#heads[slot];
    let length = 0;
    for (let link = head; link > 0; link = links[link + 1]) length++;
    links[at] = trigger;
    links[at + 1] = head;
    this.#heads[slot] = head === crowded || length === mostInSquare ? crowded : at;
  }
}

import type { Entity } from '../../shared/components/entity-ref.ts';
import { Block } from '../../shared/frames/block.ts';

/**
 * Which of a batch's slots are holes, and which id each belongs to. Packing reads the columns in the order of the
 * slots, and is three times slower once churn has shuffled them. So an id that is used again goes back to its own slot.
 */
export class Seating {
  readonly #holes: number[] = [];
  /** For each slot that is a hole, its place among them. */
  readonly #places = new Block(Int32Array);
  readonly #owners = new Block(Int32Array);
  readonly #homes: Int32Array;

  /** @param homes For each id, the slot that it was last given for good. All batches share it. */
  constructor(homes: Int32Array) {
    this.#homes = homes;
  }

  get holeCount(): number {
    return this.#holes.length;
  }

  /** The slot that belongs to an id, or -1. */
  homeOf(entity: Entity): number {
    const home = this.#homes[entity];
    return home < this.#owners.length && this.#owners.data[home] === entity ? home : -1;
  }

  /** Adds a slot that belongs to an id, and returns it. */
  append(entity: Entity): number {
    const slot = this.#owners.length;
    this.#places.resize(slot + 1);
    this.#owners.resize(slot + 1);
    this.#owners.data[slot] = entity;
    return (this.#homes[entity] = slot);
  }

  vacate(slot: number): void {
    this.#places.data[slot] = this.#holes.push(slot) - 1;
  }

  /** Takes a hole, or else one of the newest, and returns it. */
  take(hole: number = this.#holes[this.#holes.length - 1]): number {
    const last = this.#holes.pop()!;
    if (last !== hole) this.#holes[(this.#places.data[last] = this.#places.data[hole])] = last;
    return hole;
  }

  clear(): void {
    this.#holes.length = 0;
    this.#owners.resize(0);
  }
}

import { Block } from '../../shared/frames/block.ts';
import type { Gatherer } from './gather.ts';

/** One attribute of a batch, such as position, at this tick and the one before. */
export class Track {
  current = new Block(Int32Array);
  #other = new Block(Int32Array);
  #moving = false;
  readonly #gatherer: Gatherer;

  constructor(gatherer: Gatherer) {
    this.#gatherer = gatherer;
  }

  get previous(): Block {
    return this.#moving ? this.#other : this.current;
  }

  resize(slots: number): void {
    this.current.resize(slots * this.#gatherer.width);
  }

  /** Writes a slot's present value into what is about to become the past, so that there is nothing to blend. */
  snap(slot: number, rows: Int32Array): void {
    if (!this.#gatherer.differs(this.current.data, rows, slot, slot + 1)) return;
    this.#gatherer.pack(this.current.data, rows, slot, slot + 1);
    this.current.touch();
  }

  copySlot(slot: number, source: Track, sourceSlot: number): void {
    const { width } = this.#gatherer;
    for (let i = 0; i < width; i++) this.current.write(slot * width + i, source.current.data[sourceSlot * width + i]);
  }

  /**
   * @param blend Whether the change is motion, to be drawn bit by bit.
   * @param mayDiffer Without it, the columns are not even looked at.
   */
  capture(rows: Int32Array, slots: number, blend: boolean, mayDiffer: boolean): void {
    const changed = mayDiffer && this.#gatherer.differs(this.current.data, rows, 0, slots);
    this.#moving = changed && blend;
    if (!changed) return;
    if (blend) {
      const next = this.#other;
      this.#other = this.current;
      this.current = next;
      this.resize(slots);
    }
    this.#gatherer.pack(this.current.data, rows, 0, slots);
    this.current.touch();
  }
}

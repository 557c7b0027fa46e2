import { Block } from '../../shared/frames/block.ts';

/**
 * Upright boxes, each with an entity. Box `i` is six floats from `i * 6`: its least x, y and z, then its greatest.
 * Rounding to 32 bits keeps numbers in order, so it never parts two boxes that touch.
 */
export class BoxList {
  count = 0;
  bounds = new Float32Array(0);
  entities = new Int32Array(0);
  readonly #bounds = new Block(Float32Array);
  readonly #entities = new Block(Int32Array);

  /** Keeps the contents. It may replace the arrays. */
  reserve(room: number): void {
    this.#bounds.resize(room * 6);
    this.#entities.resize(room);
    this.bounds = this.#bounds.data;
    this.entities = this.#entities.data;
  }

  copy(to: number, source: BoxList, from: number): void {
    for (let i = 0; i < 6; i++) this.bounds[to * 6 + i] = source.bounds[from * 6 + i];
    this.entities[to] = source.entities[from];
  }

  /** Adds to `found` the entities of this list's boxes `from` up to `to` that touch box `box` of `others`. */
  collect(from: number, to: number, others: BoxList, box: number, found: Found): void {
    const mine = this.bounds;
    const other = others.bounds;
    const at = box * 6;
    for (let i = from, own = from * 6; i < to; i++, own += 6) {
      // Each comparison is a coin's toss, and one branch on all of them is not.
      const touches =
        +(mine[own] <= other[at + 3]) &
        +(mine[own + 3] >= other[at]) &
        +(mine[own + 2] <= other[at + 5]) &
        +(mine[own + 5] >= other[at + 2]);
      if (touches && mine[own + 1] <= other[at + 4] && mine[own + 4] >= other[at + 1]) found.add(this.entities[i]);
    }
  }
}

/** The entities that one search has found. */
export class Found {
  count = 0;
  items = new Int32Array(64);

  add(entity: number): void {
    if (this.count === this.items.length) {
      const items = new Int32Array(this.count * 2);
      items.set(this.items);
      this.items = items;
    }
    this.items[this.count++] = entity;
  }

  sort(): void {
    const { items, count } = this;
    if (count > 32) return void items.subarray(0, count).sort();
    for (let i = 1; i < count; i++) {
      const item = items[i];
      let to = i;
      for (; to > 0 && items[to - 1] > item; to--) items[to] = items[to - 1];
      items[to] = item;
    }
  }
}

/**
 * Copies rows of separate columns into one interleaved array. Once a System has taken a column, comparing is the
 * only way to learn of a change; it stops at the first difference, and so costs in full only when it saves a copy.
 *
 * These loops are most of a large world's tick. Each width has its own, so that all its columns stay in registers.
 */
export interface Gatherer {
  readonly width: number;
  differs(packed: Int32Array, rows: Int32Array, from: number, to: number): boolean;
  pack(packed: Int32Array, rows: Int32Array, from: number, to: number): void;
}

export class Gather1 implements Gatherer {
  readonly width = 1;
  readonly #a: Int32Array;

  constructor([a]: Int32Array[]) {
    this.#a = a;
  }

  differs(packed: Int32Array, rows: Int32Array, from: number, to: number): boolean {
    const a = this.#a;
    for (let i = from; i < to; i++) if (packed[i] !== a[rows[i]]) return true;
    return false;
  }

  pack(packed: Int32Array, rows: Int32Array, from: number, to: number): void {
    const a = this.#a;
    for (let i = from; i < to; i++) packed[i] = a[rows[i]];
  }
}

export class Gather3 implements Gatherer {
  readonly width = 3;
  readonly #columns: Int32Array[];

  constructor(columns: Int32Array[]) {
    this.#columns = columns;
  }

  differs(packed: Int32Array, rows: Int32Array, from: number, to: number): boolean {
    const { 0: a, 1: b, 2: c } = this.#columns;
    for (let i = from, at = from * 3; i < to; i++, at += 3) {
      const row = rows[i];
      if ((packed[at] ^ a[row]) | (packed[at + 1] ^ b[row]) | (packed[at + 2] ^ c[row])) return true;
    }
    return false;
  }

  pack(packed: Int32Array, rows: Int32Array, from: number, to: number): void {
    const { 0: a, 1: b, 2: c } = this.#columns;
    for (let i = from, at = from * 3; i < to; i++, at += 3) {
      const row = rows[i];
      packed[at] = a[row];
      packed[at + 1] = b[row];
      packed[at + 2] = c[row];
    }
  }
}

export class Gather4 implements Gatherer {
  readonly width = 4;
  readonly #columns: Int32Array[];

  constructor(columns: Int32Array[]) {
    this.#columns = columns;
  }

  differs(packed: Int32Array, rows: Int32Array, from: number, to: number): boolean {
    const { 0: a, 1: b, 2: c, 3: d } = this.#columns;
    for (let i = from, at = from * 4; i < to; i++, at += 4) {
      const row = rows[i];
      if ((packed[at] ^ a[row]) | (packed[at + 1] ^ b[row]) | (packed[at + 2] ^ c[row]) | (packed[at + 3] ^ d[row])) {
        return true;
      }
    }
    return false;
  }

  pack(packed: Int32Array, rows: Int32Array, from: number, to: number): void {
    const { 0: a, 1: b, 2: c, 3: d } = this.#columns;
    for (let i = from, at = from * 4; i < to; i++, at += 4) {
      const row = rows[i];
      packed[at] = a[row];
      packed[at + 1] = b[row];
      packed[at + 2] = c[row];
      packed[at + 3] = d[row];
    }
  }
}

import type { Column } from '../../shared/components/fields.ts';

export type ColumnSet = Readonly<Record<string, Column>>;

const owner = Symbol('loans');

/** The same getters serve every world, so that a System's `columns.x[e]` meets one shape of object and stays quick. */
const getters = Array.from(
  { length: 31 },
  (_, index) =>
    function (this: { [owner]: Loans }): Column {
      return this[owner].lend(index);
    },
);

/**
 * Which of a component's columns a game has ever taken. It may keep one and write to it at any time, so from then on
 * only comparing can tell what has changed. Until then, every write goes through the engine.
 */
export class Loans {
  /** Stands in for the columns. */
  readonly counter: ColumnSet = Object.defineProperty({}, owner, { value: this });
  readonly #names: string[];
  readonly #columns: Column[];
  #lent = 0;

  constructor(columns: ColumnSet) {
    this.#names = Object.keys(columns);
    this.#columns = Object.values(columns);
    this.#names.forEach((name, index) => {
      Object.defineProperty(this.counter, name, { get: getters[index], enumerable: true });
    });
  }

  lend(index: number): Column {
    this.#lent |= 1 << index;
    return this.#columns[index];
  }

  /** Makes a function that says whether any of these has been taken. */
  watch(names: readonly string[]): () => boolean {
    const mask = names.reduce((bits, name) => bits | (1 << this.#names.indexOf(name)), 0);
    return () => (this.#lent & mask) !== 0;
  }
}

import type { ComponentInit, ComponentSpec } from '../../shared/components/define-component.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { decodeField } from '../../shared/components/field-layout.ts';
import { kindOf, type Column, type FieldType } from '../../shared/components/fields.ts';
import { Loans, type ColumnSet } from './loans.ts';
import type { Strings } from './strings.ts';

export type Bits = Uint8Array | Uint16Array | Int32Array;

export interface Field {
  name: string;
  type: FieldType;
  column: Column;
  /** The same memory as integers, `lanes` to a row. Copying and comparing bits works alike for every type, and NaN. */
  bits: Bits;
  lanes: number;
}

export type Change = 'add' | 'set' | 'remove';
type Values = NonNullable<ComponentInit['values']>;

interface StoreOptions {
  rows: number;
  memory: new (byteLength: number) => ArrayBufferLike;
  strings: Strings;
  /** Turns an entity or a ref into a ref. */
  toRef(value: number): number;
}

/**
 * Columns start a few cache lines apart within a page. Otherwise one entity's fields would all compete for the same
 * cache set, and a loop over ten columns would evict its own data.
 */
const stagger = 192;

/** One component's data in one world. Row 0 belongs to no entity, and holds the defaults. */
export class Store {
  spec!: ComponentSpec;
  fields!: Field[];
  columns!: ColumnSet;
  /** Whether `spec` is a save's, which no code of the game has yet confirmed or replaced. */
  inherited = false;
  /** What bitecs knows this component by. It is bare because bitecs reads meaning into some property names. */
  readonly token = {};
  readonly watchers: ((entity: Entity, change: Change) => void)[] = [];
  /**
   * Throws if values that fit the schema are still wrong for this world. `entity` is 0 for one not yet spawned, and
   * `together` lists all that it is being given at once.
   */
  guard: ((values: Values, entity: Entity, together?: readonly ComponentInit[]) => void) | undefined;
  readonly #options: StoreOptions;
  #byName!: Map<string, Field>;
  #loans: Loans | undefined;

  constructor(spec: ComponentSpec, options: StoreOptions) {
    this.#options = options;
    this.layOut(spec);
  }

  /** Makes new, empty columns. */
  layOut(spec: ComponentSpec): void {
    const options = this.#options;
    this.spec = spec;
    let size = 0;
    const layout = Object.entries(spec.schema).map(([name, type]) => {
      const { array, width } = kindOf(type, name);
      const offset = size;
      size += Math.ceil((options.rows * width * array.BYTES_PER_ELEMENT) / 4096) * 4096 + stagger;
      return { name, type, array, width, offset };
    });
    const buffer = new options.memory(size);
    this.fields = layout.map(({ name, type, array, width, offset }) => {
      const bytes = array.BYTES_PER_ELEMENT;
      const lanes = bytes === 8 ? 2 * width : width;
      const bitsArray = bytes === 1 ? Uint8Array : bytes === 2 ? Uint16Array : Int32Array;
      const bits = new bitsArray(buffer as ArrayBuffer, offset, options.rows * lanes);
      return { name, type, column: new array(buffer, offset, options.rows * width), bits, lanes };
    });
    this.#byName = new Map(this.fields.map((field) => [field.name, field]));
    this.columns = Object.fromEntries(this.fields.filter((f) => f.type !== 'string').map((f) => [f.name, f.column]));
    this.write(0, spec.defaults);
  }

  /** The columns as a game gets them. */
  get offered(): ColumnSet {
    return this.#loans?.counter ?? this.columns;
  }

  /** Makes a function that says whether a game has taken any of these columns. Call it before any game code runs. */
  watchLoans(...names: string[]): () => boolean {
    return (this.#loans ??= new Loans(this.columns)).watch(names);
  }

  field(name: string): Field {
    return this.#byName.get(name)!;
  }

  /** Throws if `write` would, so that a change can be refused before any of it is made. */
  check(values: ComponentInit['values'], entity: Entity, together?: readonly ComponentInit[]): void {
    for (const name in values) {
      if (values[name] && this.field(name).type === 'ref') this.#options.toRef(values[name] as number);
    }
    this.guard?.(values ?? this.spec.defaults, entity, together);
  }

  /** The values, with each entity in them turned into its ref. */
  withRefs(values: ComponentInit['values']): Values {
    const copy = { ...values };
    for (const { name, type } of this.fields) {
      if (type === 'ref' && copy[name]) copy[name] = this.#options.toRef(copy[name] as number);
    }
    return copy;
  }

  reset(entity: Entity): void {
    for (const { bits, lanes } of this.fields) {
      for (let lane = 0; lane < lanes; lane++) bits[entity * lanes + lane] = bits[lane];
    }
  }

  write(entity: Entity, values: ComponentInit['values']): void {
    for (const name in values) {
      const value = values[name];
      if (value === undefined) continue;
      const { type, column, lanes } = this.field(name);
      if (typeof type !== 'string') column[entity] = type.indexOf(value as string);
      else if (type === 'string') column[entity] = this.#options.strings.intern(value as string);
      else if (type === 'ref') column[entity] = value ? this.#options.toRef(value as number) : 0;
      else if (Array.isArray(value)) column.set(value, entity * lanes);
      else column[entity] = Number(value);
    }
  }

  read(entity: Entity): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const { name, type, column } of this.fields) values[name] = decodeField(type, column, entity, this.#text);
    return values;
  }

  /** One string field, without making an object. */
  text(entity: Entity, name: string): string {
    return this.#text(this.field(name).column[entity]);
  }

  readonly #text = (id: number): string => this.#options.strings.texts[id];
}

import type { ComponentSpec } from '../../shared/components/define-component.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { decodeField, kindOf, type Column, type FieldType } from '../../shared/components/fields.ts';
import { countRuns, forEachInRuns } from '../../shared/snapshots/runs.ts';
import type { TableImage } from '../../shared/snapshots/world-image.ts';
import type { Store } from '../world/store.ts';
import type { Strings } from '../world/strings.ts';

type FieldImage = TableImage['fields'][number];

/** Below this many elements, a loop is quicker than making a view to copy from. */
const shortRun = 32;

/** Copies the rows of `runs` out of a store. Rows that belong to no entity hold leftovers, which are no state. */
export function captureTable({ spec, fields }: Store, runs: Int32Array, { texts }: Strings): TableImage {
  const rows = countRuns(runs);
  const strings: string[] = [];
  let places: Int32Array | undefined;

  /** A world's string ids depend on all that it ever held, so a table numbers its own. */
  function renumber(ids: Column): void {
    const known = (places ??= new Int32Array(texts.length));
    for (let row = 0; row < ids.length; row++) ids[row] = (known[ids[row]] ||= strings.push(texts[ids[row]])) - 1;
  }

  const images = fields.map(({ name, type, column }): FieldImage => {
    const { array, width } = kindOf(type, name);
    const packed = new array(rows * width);
    for (let at = 0, to = 0; at < runs.length; to += runs[at + 1] * width, at += 2) {
      copyRun(column, runs[at] * width, packed, to, runs[at + 1] * width);
    }
    if (type === 'string') renumber(packed);
    return { name, type: copyList(type) as string, default: copyList(spec.defaults[name]), column: packed };
  });
  return { name: spec.name, published: spec.published, runs, fields: images, strings };
}

const copyList = (value: unknown): unknown => (Array.isArray(value) ? [...value] : value);

function copyRun(source: Column, from: number, target: Column, to: number, length: number): void {
  if (length >= shortRun) target.set(source.subarray(from, from + length), to);
  else for (let i = 0; i < length; i++) target[to + i] = source[from + i];
}

/** The component as it was defined when the table was captured. */
export function specOfTable({ name, published, fields }: TableImage): ComponentSpec {
  return {
    name,
    published,
    schema: Object.fromEntries(fields.map((field) => [field.name, field.type as FieldType])),
    defaults: Object.fromEntries(fields.map((field) => [field.name, field.default])),
  };
}

export const readCell = (table: TableImage, { type, column }: FieldImage, row: number): unknown =>
  decodeField(type as FieldType, column, row, (id) => table.strings[id]);

/** Fills a store from a table, matching fields by name. One that is new, or cannot hold its old value, takes its default. */
export function loadTable(store: Store, table: TableImage): void {
  const { runs } = table;
  forEachInRuns(runs, (entity) => store.reset(entity));
  for (const { name, type, column } of store.fields) {
    const saved = table.fields.find((field) => field.name === name);
    if (!saved || (type === 'ref') !== (saved.type === 'ref')) continue;
    const { width, accepts } = kindOf(type, name);
    if (type !== 'string' && JSON.stringify(type) === JSON.stringify(saved.type)) {
      for (let at = 0, from = 0; at < runs.length; from += runs[at + 1] * width, at += 2) {
        copyRun(saved.column, from, column, runs[at] * width, runs[at + 1] * width);
      }
      continue;
    }
    const values: Record<string, unknown> = {};
    forEachInRuns(runs, (entity: Entity, row) => {
      values[name] = fit(readCell(table, saved, row), accepts);
      store.write(entity, values);
    });
  }
}

function fit(value: unknown, accepts: (value: unknown) => boolean): unknown {
  if (accepts(value)) return value;
  if (typeof value !== 'number' && typeof value !== 'boolean') return undefined;
  return [Math.round(Number(value)), Boolean(value)].find(accepts);
}

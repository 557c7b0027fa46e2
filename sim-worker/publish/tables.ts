import type { Entity } from '../../shared/components/entity-ref.ts';
import type { ColumnConstructor } from '../../shared/components/fields.ts';
import { Block } from '../../shared/frames/block.ts';
import { mainKeys } from '../../shared/frames/main-sections.ts';
import type { WorldState } from '../world/create-world.ts';
import { Query } from '../world/query.ts';
import type { Bits, Store } from '../world/store.ts';
import type { Capture } from './batches.ts';

/**
 * Publishes to main a packed table for each published component. `Transform` has one too, but only for the entities
 * that are in some other: a hundred thousand nameless particles cost main nothing.
 */
export function createTables(state: WorldState): Capture {
  const { entities, poses } = state;
  const published: Store[] = [];
  const visible = new Query(
    entities,
    (entity) => entities.has(entity, poses.store) && published.some((store) => entities.has(entity, store)),
  ).dependOn(poses.store);
  const tables = [createTable(state, poses.store, visible)];
  const startsKey = mainKeys.stringStarts(state.id);
  const charactersKey = mainKeys.characters(state.id);

  function adopt(store: Store): void {
    if (!store.spec.published) return;
    published.push(store);
    visible.dependOn(store);
    tables.push(createTable(state, store, new Query(entities, (e) => entities.has(e, store)).dependOn(store)));
  }
  entities.stores.forEach(adopt);
  entities.storeWatchers.push(adopt);

  return {
    capture(blend) {
      for (const table of tables) table.capture(blend);
    },
    put(put) {
      put(startsKey, entities.strings.starts);
      put(charactersKey, entities.strings.characters);
      for (const table of tables) table.put(put);
    },
  };
}

function createTable({ id, entities }: WorldState, { spec, fields }: Store, query: Query): Capture {
  const refBits = new Int32Array(entities.refs.buffer);
  const columns = [
    { key: mainKeys.rows(id, spec.name), bits: refBits, lanes: 2 },
    ...fields.map(({ name, bits, lanes }) => ({ key: mainKeys.field(id, spec.name, name), bits, lanes })),
  ].map((column) => ({ ...column, block: new Block(column.bits.constructor as ColumnConstructor<Bits>) }));

  return {
    capture() {
      const rows = query.result();
      for (const { block, bits, lanes } of columns) packRows(block, bits, lanes, rows);
    },
    put(put) {
      for (const { key, block } of columns) put(key, block);
    },
  };
}

function packRows(block: Block<Bits>, bits: Bits, lanes: number, rows: readonly Entity[]): void {
  block.resize(rows.length * lanes);
  const packed = block.data;
  let difference = 0;
  let at = 0;
  for (let i = 0; i < rows.length; i++) {
    for (let from = rows[i] * lanes, end = from + lanes; from < end; from++, at++) {
      difference |= packed[at] ^ bits[from];
      packed[at] = bits[from];
    }
  }
  if (difference !== 0) block.touch();
}

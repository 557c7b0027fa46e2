import type { Entity } from '../components/entity-ref.ts';

/** How many entities a table's `runs` hold. */
export function countRuns(runs: Int32Array): number {
  let total = 0;
  for (let at = 1; at < runs.length; at += 2) total += runs[at];
  return total;
}

/** Visits each entity of a table's `runs`, with its row in the table. */
export function forEachInRuns(runs: Int32Array, visit: (entity: Entity, row: number) => void): void {
  for (let at = 0, row = 0; at < runs.length; at += 2) {
    for (let entity = runs[at], end = entity + runs[at + 1]; entity < end; entity++) visit(entity, row++);
  }
}

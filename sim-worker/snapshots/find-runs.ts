import type { Entity } from '../../shared/components/entity-ref.ts';

/** Each entity whose mask differs from that of the one before it, and then the end. */
export function findEdges(masks: readonly number[], last: Entity): Entity[] {
  const edges: Entity[] = [];
  for (let entity = 1, before = 0; entity <= last; entity++) {
    const mask = masks[entity] | 0;
    if (mask !== before) edges.push(entity);
    before = mask;
  }
  edges.push(last + 1);
  return edges;
}

/** The entities whose masks have a flag, as a `TableImage` lists them. */
export function findRuns(masks: readonly number[], edges: readonly Entity[], flag: number): Int32Array {
  const runs: number[] = [];
  for (let at = 0, end = 0; at < edges.length - 1; at++) {
    if ((masks[edges[at]] & flag) === 0) continue;
    if (edges[at] !== end) runs.push(edges[at], 0);
    end = edges[at + 1];
    runs[runs.length - 1] += end - edges[at];
  }
  return Int32Array.from(runs);
}

import type { Box3, Frustum } from 'three';
import type { Chunk } from './chunks.ts';

/** Whether a node of the tree gets a draw call. What is wholly in view is drawn at once, and not by its halves. */
export function isDrawn(nodes: readonly Chunk[], node: number, frustum: Frustum): boolean {
  const { count, bounds } = nodes[node];
  if (count === 0) return false;
  const isLeaf = node * 2 >= nodes.length;
  if (!(isLeaf ? frustum.intersectsBox(bounds) : holds(frustum, bounds))) return false;
  return node === 1 || !holds(frustum, nodes[node >> 1].bounds);
}

function holds(frustum: Frustum, { min, max }: Box3): boolean {
  for (let i = 0; i < frustum.planes.length; i++) {
    const { normal, constant } = frustum.planes[i];
    const x = normal.x * (normal.x > 0 ? min.x : max.x);
    const y = normal.y * (normal.y > 0 ? min.y : max.y);
    const z = normal.z * (normal.z > 0 ? min.z : max.z);
    if (!(x + y + z + constant >= 0)) return false;
  }
  return true;
}

import { DoubleSide, FrontSide, type BufferGeometry, type Ray } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import { onDemand } from '../../on-demand.ts';
import type { Report } from '../../report.ts';
import { nearestTriangle } from './nearest-triangle.ts';

/** A geometry with fewer is scanned, in about the time that the answer takes to reach main. */
const fewestTriangles = 2048;
/** A larger geometry has several trees, so that building one takes a small part of a frame. */
export const trianglesPerTree = 8192;

/**
 * Finds where rays meet geometries that never change. A large geometry gains one bounding volume tree with each ray
 * that comes near it, until its trees hold all its triangles. The rest are scanned, so no ray waits for the trees' code.
 */
export interface TriangleTrees {
  /** As `nearestTriangle`. `fewest` is the least number of triangles that is worth a tree. */
  nearest(geometry: BufferGeometry, ray: Ray, near: number, doubleSided: boolean, fewest?: number): number;
}

export function createTriangleTrees(report: Report): TriangleTrees {
  const byGeometry = new WeakMap<BufferGeometry, MeshBVH[]>();
  const library = onDemand(() => import('./build-tree.ts'), report, 'Picking large meshes is slow');

  return {
    nearest(geometry, ray, near, doubleSided, fewest = fewestTriangles) {
      const corners = geometry.index!.count;
      const isLarge = corners >= fewest * 3;
      if (isLarge) void library.load();
      const { code } = library;
      if (!isLarge || !code) return nearestTriangle(geometry, ray, near, doubleSided);

      const trees = byGeometry.get(geometry) ?? [];
      byGeometry.set(geometry, trees);
      const step = trianglesPerTree * 3;
      const covered = trees.length * step;
      if (covered < corners) trees.push(code.buildTree(geometry, covered, Math.min(step, corners - covered)));

      let nearest = nearestTriangle(geometry, ray, near, doubleSided, trees.length * step);
      const side = doubleSided ? DoubleSide : FrontSide;
      for (const tree of trees) nearest = tree.raycastFirst(ray, side, near, nearest)?.distance ?? nearest;
      return nearest;
    },
  };
}

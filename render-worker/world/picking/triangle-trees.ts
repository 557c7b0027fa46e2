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
  /** As `nearestTriangle`. */
  nearest(geometry: BufferGeometry, ray: Ray, near: number, doubleSided: boolean): number;
  /** Fetches the trees' code. */
  load(): Promise<void>;
  /** Whether `grow` would build a tree. */
  canGrow(geometry: BufferGeometry): boolean;
  /** Gives a geometry of any size its next tree. */
  grow(geometry: BufferGeometry): void;
}

export function createTriangleTrees(report: Report): TriangleTrees {
  const byGeometry = new WeakMap<BufferGeometry, MeshBVH[]>();
  const library = onDemand(() => import('./build-tree.ts'), report, 'Picking large meshes is slow');
  const step = trianglesPerTree * 3;

  const treesOf = (geometry: BufferGeometry): MeshBVH[] => byGeometry.get(geometry) ?? [];
  const canGrow = (geometry: BufferGeometry): boolean =>
    library.code !== undefined && treesOf(geometry).length * step < geometry.index!.count;

  function grow(geometry: BufferGeometry): void {
    if (!canGrow(geometry)) return;
    const trees = treesOf(geometry);
    const covered = trees.length * step;
    trees.push(library.code!.buildTree(geometry, covered, Math.min(step, geometry.index!.count - covered)));
    byGeometry.set(geometry, trees);
  }

  return {
    load: () => library.load(),
    canGrow,
    grow,
    nearest(geometry, ray, near, doubleSided) {
      if (geometry.index!.count >= fewestTriangles * 3) {
        void library.load();
        grow(geometry);
      }
      const trees = treesOf(geometry);
      let nearest = nearestTriangle(geometry, ray, near, doubleSided, trees.length * step);
      const side = doubleSided ? DoubleSide : FrontSide;
      for (const tree of trees) nearest = tree.raycastFirst(ray, side, near, nearest)?.distance ?? nearest;
      return nearest;
    },
  };
}

import { Mesh, Raycaster, SkinnedMesh } from 'three';
import type { Search } from '../picking/search-batch.ts';
import type { CloneSet } from './clone-set.ts';

/** Carries a raycast on through the cloned models, posed as they are drawn. */
export function searchClones(clones: CloneSet, search: Search): void {
  clones.prepare(search.blend, 1);
  const raycaster = new Raycaster(search.ray.origin, search.ray.direction, search.near, search.far);

  for (const batch of clones.batches.values()) {
    for (const [ref, { clone, pickable }] of batch.slots) {
      if (search.onlyPickable && !pickable) continue;
      clone.root.updateMatrixWorld();
      const meshes = clone.primitives.filter((primitive) => primitive instanceof Mesh);
      for (const mesh of meshes) if (mesh instanceof SkinnedMesh) mesh.computeBoundingSphere();
      const [hit] = raycaster.intersectObjects(meshes, false);
      if (!hit) continue;
      raycaster.far = search.far = hit.distance;
      search.entity = ref;
    }
  }
}

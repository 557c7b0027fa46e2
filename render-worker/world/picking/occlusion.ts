/** Finds whether labels' points are hidden. It loads on demand. */
import { Vector3, type Material, type MeshPhysicalMaterial } from 'three';
import type { Frame } from '../../../shared/frames/frame.ts';
import type { SightLine } from '../../../shared/protocols/render-protocol.ts';
import type { Clock } from '../../../shared/threads/clock.ts';
import { layersOf, sharesLayer } from '../layers.ts';
import type { RaycastState } from '../raycast-state.ts';
import type { WorldView } from '../world-view.ts';
import { raycastBatch } from './raycast-batch.ts';
import { through } from './raycast.ts';
import type { TriangleTrees } from './triangle-trees.ts';

/** The milliseconds after which a call starts no further ray, and no further tree. */
const budget = 1;
/** A ray stops this share of its length short, so that a point which lies on a surface is not hidden by it. */
const shortBy = 0.005;
/** These rays come again and again, so a far smaller geometry is worth a tree than for a pick. */
const fewestTriangles = 64;

function isOpaque(material: Material): boolean {
  const { transparent, depthWrite, alphaTest, alphaHash, wireframe, transmission } = material as MeshPhysicalMaterial;
  return depthWrite && !(transparent || alphaTest > 0 || alphaHash || wireframe || transmission > 0);
}

/**
 * Whether an opaque mesh lies between each point and its view's camera. It answers for as many lines as its time
 * allows, from the first: none, if that went on building trees. Animated models do not count, as each would have to be posed on the CPU.
 */
export function findOccluded(
  frame: Frame,
  world: WorldView,
  lines: readonly SightLine[],
  aspect: number,
  trees: TriangleTrees,
  clock: Pick<Clock, 'now'>,
): boolean[] {
  const start = clock.now();
  const blend = world.blendAt(start);
  const { worldCamera } = world;
  worldCamera.place(blend, aspect);
  const opaque = world.batches.filter(({ isDeformed, mesh }) => !isDeformed && isOpaque(mesh.material));
  const isLate = (): boolean => clock.now() - start > budget;
  let hasGrown = false;
  /** Set if a ray has passed over a geometry whose trees there was no time to build. */
  let isIncomplete = false;

  const nearest: TriangleTrees['nearest'] = (geometry, ray, near, doubleSided) => {
    while (geometry.index!.count >= fewestTriangles * 3 && trees.canGrow(geometry)) {
      isIncomplete ||= hasGrown && isLate();
      if (isIncomplete) return Infinity;
      trees.grow(geometry);
      hasGrown = true;
    }
    return trees.nearest(geometry, ray, near, doubleSided);
  };

  function isOccluded({ point, view, ignored }: SightLine): boolean {
    if (view >= worldCamera.views.length) return false;
    const { camera, sees } = worldCamera.views[view];
    const { x, y } = new Vector3().copy(point).project(camera);
    const { ray, near } = through(camera, (1 + x) / 2, (1 - y) / 2);
    const far = ray.origin.distanceTo(point) * (1 - shortBy);
    const cast: RaycastState = { ray, near, far, blend, sees, onlyPickable: false, ignored, entity: 0 };
    return opaque.some((batch) => {
      if (sharesLayer(layersOf(batch.mesh), sees)) raycastBatch(frame, batch, cast, { nearest });
      return cast.entity !== 0;
    });
  }

  const answers: boolean[] = [];
  for (const line of lines) {
    const answer = isOccluded(line);
    if (answer || !isIncomplete) answers.push(answer);
    if (isLate()) break;
  }
  return answers;
}

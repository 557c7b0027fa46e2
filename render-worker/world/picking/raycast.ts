import { OrthographicCamera, Ray, Vector3 } from 'three';
import type { EntityRef } from '../../../shared/components/entity-ref.ts';
import { fail } from '../../../shared/errors/triptych-error.ts';
import type { Frame } from '../../../shared/frames/frame.ts';
import { contains } from '../../../shared/frames/views.ts';
import type { RayHit, RayQuery } from '../../../shared/protocols/render-protocol.ts';
import { layersOf, sharesLayer } from '../layers.ts';
import type { RaycastState } from '../raycast-state.ts';
import type { WorldCamera } from '../world-camera.ts';
import type { WorldView } from '../world-view.ts';
import { raycastBatch } from './raycast-batch.ts';
import type { TriangleTrees } from './triangle-trees.ts';

type RaySegment = Pick<RaycastState, 'ray' | 'near' | 'far'>;

/** The nearest hit in a world as it is drawn at `now`. It reads only the frame, so it needs no picture and no GPU. */
export function raycast(
  frame: Frame,
  world: WorldView,
  query: RayQuery,
  now: number,
  aspect: number,
  trees: TriangleTrees,
): RayHit | null {
  const { from, onlyPickable } = query;
  const blend = world.blendAt(now);
  const { views } = world.worldCamera;
  world.worldCamera.place(blend, aspect);

  function castIn(view: number, segment: RaySegment): RayHit | null {
    if (!Number.isFinite(segment.ray.origin.length()) || !(segment.ray.direction.length() > 0)) refuseRay();
    world.worldCamera.select(view);
    const { sees } = views[view];
    const hit = nearestHit(frame, world, { ...segment, blend, onlyPickable, sees, entity: 0 }, trees);
    world.worldCamera.select(0);
    return hit;
  }

  if ('origin' in from) return castIn(0, along(from.origin, from.direction));
  if (!Number.isFinite(from.u + from.v)) refuseRay();
  // The topmost view at the point has it, but one with no background passes on what it misses.
  for (let view = views.length - 1; view >= 0; view--) {
    const { camera, viewport, rectangle } = views[view];
    if (viewport && !contains(rectangle, from.u, from.v)) continue;
    const { x, y, width, height } = rectangle;
    const hit = castIn(view, through(camera, (from.u - x) / width, (from.v - y) / height));
    if (hit || viewport?.background !== 'none') return hit;
  }
  return null;
}

function refuseRay(): never {
  fail('BAD_ARGUMENT', 'A raycast needs a point on the canvas, or an origin and a direction that is not zero.');
}

function nearestHit(frame: Frame, world: WorldView, cast: RaycastState, trees: TriangleTrees): RayHit | null {
  for (const batch of world.batches) {
    if (!batch.isDeformed && sharesLayer(layersOf(batch.mesh), cast.sees)) raycastBatch(frame, batch, cast, trees);
  }
  world.plugins.raycast(cast);
  if (cast.entity === 0) return null;
  const { x, y, z } = cast.ray.at(cast.far, new Vector3());
  return { entity: cast.entity as EntityRef, point: { x, y, z }, distance: cast.far };
}

function along(origin: RayHit['point'], direction: RayHit['point']): RaySegment {
  const ray = new Ray(new Vector3().copy(origin), new Vector3().copy(direction).normalize());
  return { ray, near: 0, far: Infinity };
}

/** The ray of a point in a camera's own picture, from (0, 0) at the top left. */
export function through(camera: WorldCamera['camera'], u: number, v: number): RaySegment {
  if (camera instanceof OrthographicCamera) {
    const origin = new Vector3((u * 2 - 1) * camera.right, (1 - v * 2) * camera.top, 0).applyMatrix4(
      camera.matrixWorld,
    );
    // Its near plane may be behind it.
    const ray = new Ray(origin, camera.getWorldDirection(new Vector3())).recast(Math.min(camera.near, 0));
    return { ray, near: Math.max(camera.near, 0), far: camera.far - Math.min(camera.near, 0) };
  }
  const inView = new Vector3(u * 2 - 1, 1 - v * 2, -1).applyMatrix4(camera.projectionMatrixInverse).normalize();
  // What the camera clips cannot be seen, so it cannot be picked. Its planes are farther along a slanting ray.
  const slant = -1 / inView.z;
  const ray = new Ray(camera.position.clone(), inView.applyQuaternion(camera.quaternion));
  return { ray, near: camera.near * slant, far: camera.far * slant };
}

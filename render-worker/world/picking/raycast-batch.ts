import { DoubleSide, Quaternion, Ray, Vector3 } from 'three';
import type { Frame } from '../../../shared/frames/frame.ts';
import { blendRotation, blendVector } from '../../frames/blend-pose.ts';
import { minScale } from '../../resources/instancing/instancing-shader.ts';
import type { Batch } from '../batches/batch.ts';
import type { RaycastState } from '../raycast-state.ts';
import type { TriangleTrees } from './triangle-trees.ts';

export function raycastBatch(
  frame: Frame,
  { keys, mesh, source, level }: Batch,
  cast: RaycastState,
  trees: Pick<TriangleTrees, 'nearest'>,
): void {
  // A model's points and lines have no surface to hit.
  if (!mesh.isMesh) return;
  const { ray, near, blend, onlyPickable } = cast;
  const floats = (key: string): Float32Array => frame.view(key, Float32Array);
  const entities = frame.view(keys.entities, Float64Array);
  const [previousPositions, positions] = [floats(keys.position.previous), floats(keys.position.current)];
  const [previousRotations, rotations] = [floats(keys.rotation.previous), floats(keys.rotation.current)];
  const [previousScales, scales] = [floats(keys.scale.previous), floats(keys.scale.current)];

  // A sphere around the geometry's origin holds it however it is turned, so most slots never need their rotation.
  const bounds = mesh.geometry.boundingSphere!;
  const extent = bounds.center.length() + bounds.radius;
  const [offset, scale, turn, local] = [new Vector3(), new Vector3(), new Quaternion(), new Ray()];

  level?.levels.plan();
  const levelOf = level?.levels.levelOf;

  for (let slot = 0; slot < entities.length; slot++) {
    const entity = entities[slot];
    if (entity === 0 || (onlyPickable && entity > 0) || (level && levelOf![slot] !== level.index)) continue;

    blendVector(offset, previousPositions, positions, slot * 3, blend).sub(ray.origin);
    blendVector(scale, previousScales, scales, slot * 3, blend);
    const radius = extent * Math.max(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
    const closest = offset.dot(ray.direction);
    const touches = offset.lengthSq() - closest * closest < radius * radius;
    if (!touches || closest + radius < near || closest - radius > cast.far) continue;
    if (cast.ignored?.has(Math.abs(entity))) continue;

    // The ray is taken into the geometry's space, which is cheaper than taking every triangle out of it.
    blendRotation(turn, previousRotations, rotations, slot * 4, blend).invert();
    scale.set(atLeastMinScale(scale.x), atLeastMinScale(scale.y), atLeastMinScale(scale.z));
    local.origin.copy(offset).negate().applyQuaternion(turn).divide(scale);
    const stretch = local.direction.copy(ray.direction).applyQuaternion(turn).divide(scale).length();
    local.direction.divideScalar(stretch);
    if (!local.intersectsSphere(bounds)) continue;

    const distance = trees.nearest(source, local, near * stretch, mesh.material.side === DoubleSide) / stretch;
    if (distance < cast.far) {
      cast.far = distance;
      cast.entity = Math.abs(entity);
    }
  }
}

const atLeastMinScale = (scale: number): number => (Math.abs(scale) < minScale ? minScale : scale);

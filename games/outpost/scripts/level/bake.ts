import { Color, DoubleSide, Quaternion, Ray, Vector3, type BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { times } from '../../../common/scripts/noise.ts';
import { mix, shade } from '../../../common/scripts/paint.ts';
import type { Point } from '../../../common/scripts/shapes.ts';
import { sun } from '../../sun.ts';

const up = new Vector3(0, 1, 0);

/** Directions over the half of a sphere round +Y, as many in each part of it as that part lights a level surface. */
const directions = times(20, (at) =>
  new Vector3().setFromSphericalCoords(1, Math.asin(Math.sqrt((at + 0.5) / 20)), at * 2.39996),
);

/** What is farther than this, in metres, does not darken a surface. */
const occlusionReach = 4.5;

const [deepShade, firelight] = [new Color(0.3, 0.27, 0.4), new Color(1.6, 0.6, -0.1)];

/** About what the game's lights give a level surface in shadow, and what the sun adds through a leaf. */
const [skylight, sunlight] = [new Color(0.42, 0.44, 0.85), new Color(1.05, 0.58, 0.15)];

/** Makes the functions that multiply a mesh's colours by the light that reaches each corner. */
export function createBaker(occluders: BufferGeometry[], torches: Point[]) {
  const tree = new MeshBVH(mergeGeometries(occluders));
  const flames = torches.map((at) => new Vector3(...at));
  const [ray, turn] = [new Ray(), new Quaternion()];

  function openness(point: Vector3, normal: Vector3): number {
    turn.setFromUnitVectors(up, normal);
    ray.origin.copy(point).addScaledVector(normal, 0.09);
    let open = 0;
    for (const direction of directions) {
      ray.direction.copy(direction).applyQuaternion(turn);
      open += (tree.raycastFirst(ray, DoubleSide, 0, occlusionReach)?.distance ?? occlusionReach) / occlusionReach;
    }
    return open / directions.length;
  }

  function torchlight(point: Vector3): Color {
    const strength = flames.reduce((sum, flame) => sum + Math.exp(-flame.distanceToSquared(point) / 6.5), 0);
    return shade(firelight, strength).addScalar(1);
  }

  function bake(shapes: BufferGeometry[], lightAt: (point: Vector3, normal: Vector3) => Color): BufferGeometry[] {
    const merged = mergeGeometries(shapes);
    merged.computeVertexNormals();
    const { position, normal, color } = merged.attributes;
    for (let at = 0; at < position.count; at++) {
      const point = new Vector3().fromBufferAttribute(position, at);
      const light = lightAt(point, new Vector3().fromBufferAttribute(normal, at)).multiply(torchlight(point));
      const { r, g, b } = light.multiply(new Color().fromBufferAttribute(color, at));
      // Scaling down what is too bright to store keeps its hue.
      const excess = Math.max(1, r, g, b);
      color.setXYZ(at, r / excess, g / excess, b / excess);
    }
    return [merged];
  }

  return {
    /** Ambient occlusion, for surfaces that the game lights. */
    lit: (shapes: BufferGeometry[]) =>
      bake(shapes, (point, normal) => mix(deepShade, 0xffffff, openness(point, normal) * 1.1)),

    /** The sky and the sun, for surfaces that it does not. */
    unlit: (shapes: BufferGeometry[]) =>
      bake(shapes, (point) => {
        ray.origin.copy(point).y += 0.1;
        ray.direction.copy(sun);
        return tree.raycastFirst(ray, DoubleSide, 0.1) ? skylight.clone() : skylight.clone().add(sunlight);
      }),
  };
}

import { BufferGeometry, Color, Float32BufferAttribute, MathUtils, Triangle, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { times } from './noise.ts';

export type Paint = number | Color | ((point: Vector3, vertex: number) => number | Color);

/** Mixes two colours as linear light. */
export const mix = (from: number | Color, to: number | Color, share: number): Color =>
  new Color(from).lerp(new Color(to), MathUtils.clamp(share, 0, 1));

export const shade = (color: number | Color, factor: number): Color => new Color(color).multiplyScalar(factor);

const withColors = (geometry: BufferGeometry, colors: (number | Color)[]): BufferGeometry =>
  geometry.setAttribute(
    'color',
    new Float32BufferAttribute(
      colors.flatMap((color) => new Color(color).toArray()),
      3,
    ),
  );

/** Gives a shape a colour at each corner, and drops its normals and UVs. */
export function painted(paint: Paint, shape: BufferGeometry): BufferGeometry {
  const bare = new BufferGeometry().setIndex(shape.index).setAttribute('position', shape.attributes.position);
  // three's own shapes repeat a corner for each of its normals.
  const geometry = shape.hasAttribute('normal') ? mergeVertices(bare) : bare;
  const { position } = geometry.attributes;
  return withColors(
    geometry,
    times(position.count, (at) =>
      typeof paint === 'function' ? paint(new Vector3().fromBufferAttribute(position, at), at) : paint,
    ),
  );
}

export interface Face {
  center: Vector3;
  normal: Vector3;
  index: number;
}

/** Like `painted`, but each triangle has corners of its own, so that colours can change sharply at its edges. */
export function faceted(paint: (face: Face, point: Vector3) => number | Color, shape: BufferGeometry): BufferGeometry {
  const { position } = (shape.index ? shape.toNonIndexed() : shape).attributes;
  const colors = times(position.count / 3, (index) => {
    const triangle = new Triangle().setFromAttributeAndIndices(position, index * 3, index * 3 + 1, index * 3 + 2);
    const face = { center: triangle.getMidpoint(new Vector3()), normal: triangle.getNormal(new Vector3()), index };
    return [triangle.a, triangle.b, triangle.c].map((point) => paint(face, point));
  });
  const geometry = new BufferGeometry().setIndex(times(position.count, (at) => at));
  return withColors(geometry.setAttribute('position', position), colors.flat());
}

import {
  BoxGeometry,
  BufferGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  Quaternion,
  Vector2,
  Vector3,
} from 'three';
import { times } from './noise.ts';

export type Point = [x: number, y: number, z: number];

export const box = (size: Point, at: Point): BufferGeometry => new BoxGeometry(...size).translate(...at);

const triangles = (points: Point[], indices: number[]): BufferGeometry =>
  new BufferGeometry().setIndex(indices).setAttribute('position', new Float32BufferAttribute(points.flat(), 3));

/** A profile of (radius, z) points, in the order of z along its outside, turned around Z. */
export function turned(profile: [radius: number, z: number][], segments = 24): BufferGeometry {
  const points = profile.map(([radius, z]) => new Vector2(radius, z));
  return new LatheGeometry(points, segments).rotateX(Math.PI / 2);
}

/** Which ends of a shape are closed. */
export interface Caps {
  start?: boolean;
  end?: boolean;
}

export const open: Caps = { start: false, end: false };

/** A skin over rings of as many points each, every one anticlockwise as seen from the next. */
export function loft(rings: Point[][], { start = true, end = true }: Caps = {}): BufferGeometry {
  const size = rings[0].length;
  const last = (rings.length - 1) * size;
  const indices: number[] = [];
  for (let at = 0; at < last; at++) {
    const next = at - (at % size) + ((at + 1) % size);
    indices.push(at, next, next + size, at, next + size, at + size);
  }
  for (let at = 1; at < size - 1; at++) {
    if (start) indices.push(0, at + 1, at);
    if (end) indices.push(last, last + at, last + at + 1);
  }
  return triangles(rings.flat(), indices);
}

/** A level ring of a column. It is round, unless its `depth` along Z differs from its `radius` along X. */
export type Ring = [y: number, radius: number, depth?: number, z?: number];

/** An upright shape with flat sides, from its rings, bottom first. A radius of 0 makes a point. */
export function column(sides: number, rings: Ring[], caps?: Caps): BufferGeometry {
  const angles = times(sides, (side) => ((side + 0.5) / sides) * 2 * Math.PI);
  return loft(
    rings.map(([y, radius, depth = radius, z = 0]) =>
      angles.map((angle): Point => [Math.sin(angle) * radius, y, Math.cos(angle) * depth + z]),
    ),
    caps,
  );
}

/** A column from one point to another, with its radii at even steps. */
export function rod(sides: number, from: Point, to: Point, radii: number | number[], caps?: Caps): BufferGeometry {
  const way = new Vector3(...to).sub(new Vector3(...from));
  const steps = typeof radii === 'number' ? [radii, radii] : radii;
  const rings = steps.map((radius, at): Ring => [(way.length() * at) / (steps.length - 1), radius]);
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way.normalize());
  return column(sides, rings, caps)
    .applyQuaternion(turn)
    .translate(...from);
}

/** A grid of quads. As seen from its front, `u` runs from 0 to 1 to the right, and `v` upward. */
export function sheet(columns: number, rows: number, pointAt: (u: number, v: number) => Point): BufferGeometry {
  const width = columns + 1;
  const points = times(width * (rows + 1), (at) => pointAt((at % width) / columns, Math.floor(at / width) / rows));
  const indices = times(columns * rows, (cell) => {
    const at = cell + Math.floor(cell / columns);
    return [at, at + 1, at + width + 1, at, at + width + 1, at + width];
  });
  return triangles(points, indices.flat());
}

/** A fan of triangles from the first point, anticlockwise as seen from its front. */
export const polygon = (points: Point[]): BufferGeometry =>
  triangles(points, times(points.length - 2, (at) => [0, at + 1, at + 2]).flat());

/** A copy that faces the other way. */
export function insideOut(geometry: BufferGeometry): BufferGeometry {
  const copy = geometry.clone();
  copy.index!.array.reverse();
  return copy;
}

/** The same on the other side of X = 0. */
export const mirrored = (geometry: BufferGeometry): BufferGeometry => insideOut(geometry).scale(-1, 1, 1);

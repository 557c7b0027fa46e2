import { BoxGeometry, BufferGeometry, Float32BufferAttribute, LatheGeometry, Vector2 } from 'three';

export type Point = [x: number, y: number, z: number];

export const box = (size: Point, at: Point): BufferGeometry => new BoxGeometry(...size).translate(...at);

/** A profile of (radius, z) points, in the order of z along its outside, turned around Z. */
export function turned(profile: [radius: number, z: number][], segments = 24): BufferGeometry {
  const points = profile.map(([radius, z]) => new Vector2(radius, z));
  return new LatheGeometry(points, segments).rotateX(Math.PI / 2);
}

/** A closed skin over rings of as many points each, every one anticlockwise as seen from the next. */
export function loft(rings: Point[][]): BufferGeometry {
  const size = rings[0].length;
  const last = (rings.length - 1) * size;
  const indices: number[] = [];
  for (let at = 0; at < last; at++) {
    const next = at - (at % size) + ((at + 1) % size);
    indices.push(at, next, next + size, at, next + size, at + size);
  }
  for (let at = 1; at < size - 1; at++) indices.push(0, at + 1, at, last, last + at, last + at + 1);
  return new BufferGeometry().setIndex(indices).setAttribute('position', new Float32BufferAttribute(rings.flat(2), 3));
}

export type Rib = [x: number, front: number, back: number, thickness: number];

/** A wing or a fin that reaches along +X. */
export const blade = (...ribs: Rib[]): BufferGeometry =>
  loft(
    ribs.map(([x, front, back, thickness]) => {
      const [near, far] = [front + (back - front) * 0.25, front + (back - front) * 0.8];
      const y = thickness / 2;
      return [
        [x, 0, front],
        [x, y, near],
        [x, y, far],
        [x, 0, back],
        [x, -y, far],
        [x, -y, near],
      ];
    }),
  );

/** The same on the other side of X = 0. */
export function mirrored(geometry: BufferGeometry): BufferGeometry {
  const copy = geometry.clone().scale(-1, 1, 1);
  copy.index!.array.reverse();
  return copy;
}

import { IcosahedronGeometry, MathUtils, type BufferGeometry, type Color, type Vector3 } from 'three';
import { between, fractal, jitter, pick, times } from '../../../common/scripts/noise.ts';
import { faceted, mix, painted, shade } from '../../../common/scripts/paint.ts';
import { loft, rod, type Point } from '../../../common/scripts/shapes.ts';
import { boxBetween, placed, type Site } from './site.ts';

const stones = [0xb8ac9e, 0xaca29a, 0xc2b49e, 0x9e9a9c, 0xb29e8c, 0xa8a6a4, 0x928c8c];
const [moss, mortar] = [0x7c9458, 0x665c68];

/** How far a facing stone stands out from its joints. */
const relief = 0.08;

export const stoneColor = (): Color => shade(pick(stones), between(0.85, 1.1));

/** Moss grows in patches, most of all near the ground. */
const mossy = (color: Color, point: Vector3): Color =>
  mix(color, moss, 0.75 * MathUtils.smoothstep(fractal(point, 0.3, 3, 4) + 0.18 * Math.exp(-point.y), 0.17, 0.42));

/** Cuts a length into pieces of about `size`. Every other course starts with half of one. */
function joints(length: number, size: number, course: number): [from: number, to: number][] {
  const count = Math.max(1, Math.round(length / size));
  const cuts = times(count - 1 + (course % 2), (at) => ((at + 1 - (course % 2) / 2 + jitter(0.2)) * length) / count);
  return [0, ...cuts].map((from, at) => [from, cuts[at] ?? length]);
}

/** Where a place on a face is: so far to the right, up, and out toward the viewer. */
type Face = (right: number, up: number, out: number) => Point;

/** One stone of a facing or a pavement: a low cushion with dark edges. */
export function slab(face: Face, [left, right]: number[], [bottom, top]: number[]): BufferGeometry {
  const corners = (inset: () => number, depth: () => number): Point[] => [
    face(left + inset(), bottom + inset(), depth()),
    face(right - inset(), bottom + inset(), depth()),
    face(right - inset(), top - inset(), depth()),
    face(left + inset(), top - inset(), depth()),
  ];
  const out = relief + jitter(0.02);
  const [none, bevel, uneven] = [() => 0, () => between(0.03, 0.09), () => out + jitter(0.014)];
  const [joint, front] = [corners(none, none), corners(bevel, uneven)];
  const color = stoneColor();
  return painted((point, at) => shade(mossy(color, point), at < 4 ? 0.55 : 1), loft([joint, front], { start: false }));
}

/** Covers a face with courses of stones. */
export function facing(face: Face, width: number, height: number, length = 1.9, course = 0.95): BufferGeometry[] {
  const courses = Math.max(1, Math.round(height / course));
  return times(courses, (row) =>
    joints(width, length, row).map((across) =>
      slab(face, across, [(row * height) / courses, ((row + 1) * height) / courses]),
    ),
  ).flat();
}

/** A whole stone that stands on the origin. One that is seen from close by has its upright edges cut off too. */
export function block([width, height, depth]: Point, { close = false, color = stoneColor(), base = false } = {}) {
  const cut = 0.07;
  const corners = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ];
  const ring = (y: number, inset: number, wear: number): Point[] =>
    corners.flatMap(([x, z]) => {
      const at = (alongX: number, alongZ: number): Point => [
        x * (width / 2 - inset - alongX - between(0, wear)),
        y - (y > 0 ? between(0, wear) : 0),
        z * (depth / 2 - inset - alongZ - between(0, wear)),
      ];
      if (!close) return [at(0, 0)];
      return x === z ? [at(cut, 0), at(0, cut)] : [at(0, cut), at(cut, 0)];
    });
  const rings = [ring(0, 0.01, 0.01), ring(height - cut, 0, 0.025), ring(height, cut * 0.8, 0.025)];
  return painted(({ y }) => shade(color, 0.66 + (0.42 * y) / height), loft(rings, { start: base }));
}

/**
 * A wall of whole stones along +X from the origin.
 *
 * @param heightAt A stone is left out if its middle would be higher than this.
 */
export function courses(length: number, thickness: number, heightAt: (x: number) => number, course = 0.6) {
  return times(12, (row) =>
    joints(length, 1.35, row)
      .filter(([from, to]) => (row + 0.5) * course < heightAt((from + to) / 2))
      .map(([from, to]) => {
        const stone = block([to - from, course + 0.03, thickness + jitter(0.05)]);
        return stone.rotateY(jitter(0.03)).translate((from + to) / 2, row * course, 0);
      }),
  ).flat();
}

/**
 * Adds a solid mass of masonry between two corners.
 *
 * @param faces Those that can be seen, by their first letters: north, south, east, west and top.
 */
export function addMass(site: Site, min: Point, max: Point, faces: string): void {
  site.solids.push(boxBetween(min, max));
  const inset = (face: string): number => (faces.includes(face) ? relief : 0);
  const [x0, y0, z0] = [min[0] + inset('w'), min[1], min[2] + inset('n')];
  const [x1, y1, z1] = [max[0] - inset('e'), max[1] - inset('t'), max[2] - inset('s')];
  // The north wall is seen from closest, so it has the smallest stones.
  const [length, course] = z1 < -12 ? [1.55, 0.82] : [2.15, 1];
  const wall = (face: Face, width: number) => facing(face, width, y1 - y0, length, course);
  const paving: Face = (u, v, out) => [x0 + u, y1 + out * 0.6 + 0.03, z1 - v];
  const sides: Record<string, () => BufferGeometry[]> = {
    n: () => wall((u, v, out) => [x1 - u, y0 + v, z0 - out], x1 - x0),
    s: () => wall((u, v, out) => [x0 + u, y0 + v, z1 + out], x1 - x0),
    e: () => wall((u, v, out) => [x1 + out, y0 + v, z1 - u], z1 - z0),
    w: () => wall((u, v, out) => [x0 - out, y0 + v, z0 + u], z1 - z0),
    t: () => facing(paving, x1 - x0, z1 - z0, length * 0.85, course ** 2 * 1.35),
  };
  site.scenery.push(painted(mortar, boxBetween([x0 + 0.01, y0, z0 + 0.01], [x1 - 0.01, y1 + 0.02, z1 - 0.01])));
  for (const face of faces) site.scenery.push(...sides[face]());
}

/** A boulder, half sunk in the ground at the origin, with moss on top. */
export function rock([width, height, depth]: Point, detail = 0): BufferGeometry {
  const shape = painted(0, new IcosahedronGeometry(1, detail).rotateX(between(0, 3)).rotateY(between(0, 3)));
  const { array } = shape.attributes.position;
  array.forEach((value, at) => (array[at] = value + jitter(0.2 / (1 + detail * 0.6))));
  shape.scale(width, height, depth).translate(0, height * 0.3, 0);
  const color = shade(pick([0xa49ca4, 0x9a92a0, 0xb0a49e]), between(0.85, 1.05));
  if (width < 0.8) return painted(color, shape);
  return faceted(({ normal }) => mix(color, moss, MathUtils.smoothstep(normal.y, 0.7, 1) * 0.7), shape);
}

/** Fallen stones round a point, too low to be in the way. */
export function addRubble(site: Site, [x, y, z]: Point, radius: number, count: number): void {
  for (let made = 0; made < count; made++) {
    const [width, depth] = [between(0.25, 0.55), between(0.2, 0.35)];
    const stone = painted(
      stoneColor(),
      rod(4, [0, 0, 0], [0, 0.35, 0], [1, 0.85], { start: false }).scale(width, 1, depth),
    ).rotateZ(jitter(0.35));
    site.scenery.push(...placed([stone], [x + jitter(radius), y - 0.14, z + jitter(radius)], between(0, 3)));
  }
}

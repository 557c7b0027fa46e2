/** Turns a manifest's geometries into triangles. The render worker does that with three.js, which the sim cannot load. */
import earcut from 'earcut';
import { portable } from '../math/portable.ts';
import { quat } from '../math/quat.ts';
import { vec3, type Vec3 } from '../math/vec3.ts';
import type { GeometrySpec } from './mesh-specs.ts';

export interface TriangleList {
  /** Three numbers for each vertex. */
  positions: number[];
  indices: number[];
}

type SpecOf<Type> = Extract<GeometrySpec, { type: Type }>;
type Outline = readonly (readonly [number, number])[];

const defaultSegments = 32;
const { sin, cos } = portable;
const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** The triangles of one of a manifest's geometries: the surface that is drawn, but that an extrusion has no bevel. */
export function geometryTriangles(spec: GeometrySpec): TriangleList {
  const { positions, indices } = spec.type === 'group' ? merge(spec.parts.map(geometryTriangles)) : buildShape(spec);
  const { scale = [1, 1, 1], rotate = [0, 0, 0], translate = [0, 0, 0] } = spec;
  const rotation = [vec3.create(1, 0, 0), vec3.create(0, 1, 0), vec3.create(0, 0, 1)]
    .map((axis, at) => quat.fromAxisAngle(quat.create(), axis, rotate[at]))
    .reduce((first, next) => quat.multiply(first, first, next));
  const point = vec3.create();
  for (let at = 0; at < positions.length; at += 3) {
    vec3.set(point, positions[at] * scale[0], positions[at + 1] * scale[1], positions[at + 2] * scale[2]);
    vec3.rotate(point, point, rotation);
    positions[at] = point.x + translate[0];
    positions[at + 1] = point.y + translate[1];
    positions[at + 2] = point.z + translate[2];
  }
  return { positions, indices: scale[0] * scale[1] * scale[2] < 0 ? indices.reverse() : indices };
}

function buildShape(spec: Exclude<GeometrySpec, { type: 'group' }>): TriangleList {
  const segments = ('segments' in spec ? spec.segments : undefined) ?? (spec.type === 'plane' ? 1 : defaultSegments);
  switch (spec.type) {
    case 'box': {
      const [x, y, depth] = spec.size ?? [1, 1, 1];
      return extrude(
        range(4).map((i) => [i % 3 ? x / 2 : -x / 2, i < 2 ? -y / 2 : y / 2]),
        depth,
      );
    }
    case 'plane': {
      const { width = 1, height = 1 } = spec;
      return grid(segments, segments, (u, v) => [(u - 0.5) * width, (v - 0.5) * height, 0]);
    }
    case 'sphere':
      return lathe(arc(spec.radius ?? 0.5, -0.5, 0.5, Math.ceil(segments / 2), 0), segments);
    case 'cylinder':
    case 'cone': {
      const { radius = 0.5, height = 1 } = spec;
      const top = spec.type === 'cone' ? 0 : (spec.topRadius ?? radius);
      return lathe(
        [
          [0, -height / 2],
          [radius, -height / 2],
          [top, height / 2],
          [0, height / 2],
        ],
        segments,
      );
    }
    case 'capsule': {
      const { radius = 0.25, height = Math.max(1, radius * 2) } = spec;
      const [steps, half] = [Math.ceil(segments / 4), height / 2 - radius];
      return lathe([...arc(radius, -0.5, 0, steps, -half), ...arc(radius, 0, 0.5, steps, half)], segments);
    }
    case 'torus': {
      const { radius = 0.375, tube = radius / 3 } = spec;
      return grid(segments, Math.max(3, Math.ceil(segments / 2)), (u, v) => {
        const reach = radius + tube * cos(turn(v));
        return [reach * cos(turn(u)), reach * sin(turn(u)), tube * sin(turn(v))];
      });
    }
    case 'icosahedron':
      return icosahedron(spec);
    case 'lathe':
      return lathe(spec.points, segments);
    case 'extrude':
      return extrude(spec.points, spec.depth ?? 1);
    case 'triangles':
      return {
        positions: Array.from(spec.positions),
        indices: Array.from(spec.indices ?? range(spec.positions.length / 3)),
      };
  }
}

/** A share of a circle in radians. A whole one gives 0, so that the two sides of a seam have the very same vertices. */
const turn = (share: number): number => (share % 1) * 2 * Math.PI;

/** Points of a profile on a circle, between two angles that are given in half turns. */
const arc = (radius: number, from: number, to: number, steps: number, lift: number): Outline =>
  range(steps + 1).map((step) => {
    const share = from + ((to - from) * step) / steps;
    return [Math.abs(share) === 0.5 ? 0 : radius * cos(share * Math.PI), lift + radius * sin(share * Math.PI)];
  });

/** A surface of quads, which faces the viewer for whom `u` runs right and `v` up. Both go from 0 to 1. */
function grid(across: number, up: number, pointAt: (u: number, v: number, row: number) => number[]): TriangleList {
  const positions = range(up + 1).flatMap((row) =>
    range(across + 1).flatMap((i) => pointAt(i / across, row / up, row)),
  );
  const indices = range(up * across).flatMap((quad) => {
    const corner = quad + Math.floor(quad / across);
    const above = corner + across + 1;
    return [corner, corner + 1, above, corner + 1, above + 1, above];
  });
  return { positions, indices };
}

const lathe = (profile: Outline, segments: number): TriangleList =>
  grid(segments, profile.length - 1, (u, _, row) => {
    const [radius, y] = profile[row];
    return [radius * sin(turn(u)) + 0, y, radius * cos(turn(u)) + 0];
  });

function extrude(given: Outline, depth: number): TriangleList {
  const area = given.reduce((sum, [x, y], i) => sum + given.at(i - 1)![0] * y - x * given.at(i - 1)![1], 0);
  const outline = area < 0 ? given.toReversed() : given;
  const { length } = outline;
  const cap = earcut(outline.flat());
  const face = (z: number, indices: number[]): TriangleList => ({
    positions: outline.flatMap((xy) => [...xy, z]),
    indices,
  });
  const sides = grid(length, 1, (u, v) => [...outline[Math.round(u * length) % length], (v - 0.5) * depth]);
  return merge([face(depth / 2, cap), face(-depth / 2, cap.toReversed()), sides]);
}

function icosahedron({ radius = 0.5, detail = 0 }: SpecOf<'icosahedron'>): TriangleList {
  const golden = (1 + Math.sqrt(5)) / 2;
  const corners = range(12).map((i): Vec3 => {
    const values = [i & 1 ? 1 : -1, i & 2 ? golden : -golden, 0];
    const first = i >> 2;
    return vec3.create(values[first], values[(first + 1) % 3], values[(first + 2) % 3]);
  });
  const touch = (a: Vec3, b: Vec3): boolean => a !== b && vec3.distance(a, b) < 2.1;
  const steps = detail + 1;
  const positions: number[] = [];

  function addFace(a: Vec3, b: Vec3, c: Vec3): void {
    const add = (towardB: number, towardC: number): void => {
      const point = vec3.scale(vec3.create(), a, steps - towardB - towardC);
      vec3.addScaled(point, vec3.addScaled(point, point, b, towardB), c, towardC);
      positions.push(...Object.values(vec3.scale(point, point, radius / vec3.length(point))));
    };
    for (const i of range(steps)) {
      for (const j of range(steps - i)) {
        const flipped =
          i + j < steps - 1
            ? [
                [i + 1, j],
                [i + 1, j + 1],
                [i, j + 1],
              ]
            : [];
        for (const [towardB, towardC] of [[i, j], [i + 1, j], [i, j + 1], ...flipped]) add(towardB, towardC);
      }
    }
  }

  // A face is three corners that all touch. Each is taken once, from its first corner, in the order that faces outward.
  corners.forEach((a, first) => {
    const near = corners.slice(first + 1).filter((other) => touch(a, other));
    for (const b of near)
      for (const c of near) if (touch(b, c) && vec3.dot(a, vec3.cross(vec3.create(), b, c)) > 0) addFace(a, b, c);
  });
  return { positions, indices: range(positions.length / 3) };
}

function merge(parts: TriangleList[]): TriangleList {
  let first = 0;
  const indices = parts.flatMap((part) => {
    const offset = first;
    first += part.positions.length / 3;
    return part.indices.map((index) => index + offset);
  });
  return { positions: parts.flatMap(({ positions }) => positions), indices };
}

import type { Vec3 } from 'triptych-engine/shared';
import type { Place } from './baked-mesh.ts';
import { clampToPolygon } from './locate.ts';
import type { Surface } from './surface.ts';

/** A circle as seen from above, and a 1 for each island that counts. */
export interface Area {
  middle: Readonly<Vec3>;
  radius: number;
  islands: Uint8Array;
}

type Point = [x: number, z: number];

const maxTries = 64;

/** Picks an open place evenly by area: first in the square round the circle, and again if that is outside the circle. */
export function randomPlace(surface: Surface, random: () => number, area: Area | undefined, out: Place): boolean {
  const { mesh, firstEdges, x, z } = surface;
  const { middle = { x: 0, z: 0 }, radius = Infinity, islands } = area ?? {};
  const triangles: { polygon: number; a: Point; b: Point; c: Point; areaSoFar: number }[] = [];
  let total = 0;
  for (const source of mesh.found.subarray(0, mesh.findNear(middle.x, middle.z, radius))) {
    for (let polygon = source; polygon >= 0; polygon = surface.nextPieces[polygon]) {
      if (surface.islands[polygon] < 0 || islands?.[surface.islands[polygon]] === 0) continue;
      let points: Point[] = [];
      for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) points.push([x[edge], z[edge]]);
      for (let side = 0; side < 4 && radius < Infinity; side++) {
        points = clip(
          points,
          (point) => (side < 2 ? 1 : -1) * (side % 2 ? point[1] - middle.z : point[0] - middle.x) - radius,
        );
      }
      for (let i = 2; i < points.length; i++) {
        const [a, b, c] = [points[0], points[i - 1], points[i]];
        total += Math.max(0, (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
        triangles.push({ polygon, a, b, c, areaSoFar: total });
      }
    }
  }

  for (let tries = 0; tries < maxTries && triangles.length > 0; tries++) {
    const pick = random() * total;
    const { polygon, a, b, c } = triangles.find(({ areaSoFar }) => areaSoFar >= pick)!;
    let [u, v] = [random(), random()];
    if (u + v > 1) [u, v] = [1 - u, 1 - v];
    out.polygon = polygon;
    [out.x, out.z] = [0, 1].map((axis) => a[axis] + (b[axis] - a[axis]) * u + (c[axis] - a[axis]) * v);
    const [dx, dz] = [out.x - middle.x, out.z - middle.z];
    if (dx * dx + dz * dz > radius * radius) continue;
    clampToPolygon(surface, out);
    return true;
  }
  return false;
}

/** The part of a convex polygon where `beyond` is not above 0. */
function clip(points: Point[], beyond: (point: Point) => number): Point[] {
  return points.flatMap((a, at): Point[] => {
    const b = points[(at + 1) % points.length];
    const kept = beyond(a) <= 0 ? [a] : [];
    if (beyond(a) * beyond(b) >= 0) return kept;
    const share = beyond(a) / (beyond(a) - beyond(b));
    return [...kept, [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]];
  });
}

/** Finds the places on a surface that are nearest to points. */
import type { Vec3 } from 'triptych-engine/shared';
import { boundsLength, Place } from './baked-mesh.ts';
import type { Surface } from './surface.ts';

/** How far inside its polygon a point from beyond the edge is put, so that it belongs to that polygon alone. */
const inset = 1e-3;

const candidate = new Place();

/** Moves a place to the nearest point of its polygon as seen from above, and onto the floor. */
export function clampToPolygon(surface: Surface, place: Place): void {
  const { x, z, normalX, normalZ, nextEdges } = surface;
  const first = surface.firstEdges[place.polygon];
  const end = surface.firstEdges[place.polygon + 1];
  let least = Infinity;
  let bestX = place.x;
  let bestZ = place.z;
  let sumX = 0;
  let sumZ = 0;
  for (let edge = first; edge < end; edge++) {
    sumX += x[edge];
    sumZ += z[edge];
    const px = place.x - x[edge];
    const pz = place.z - z[edge];
    if (px * normalX[edge] + pz * normalZ[edge] < -1e-6) continue;
    const dx = x[nextEdges[edge]] - x[edge];
    const dz = z[nextEdges[edge]] - z[edge];
    const share = Math.max(0, Math.min(1, (px * dx + pz * dz) / (dx * dx + dz * dz || 1)));
    const squared = (px - dx * share) * (px - dx * share) + (pz - dz * share) * (pz - dz * share);
    if (squared >= least) continue;
    least = squared;
    bestX = x[edge] + dx * share;
    bestZ = z[edge] + dz * share;
  }
  if (least < Infinity) {
    const toMiddleX = sumX / (end - first) - bestX;
    const toMiddleZ = sumZ / (end - first) - bestZ;
    const share = inset / Math.max(inset, Math.sqrt(toMiddleX * toMiddleX + toMiddleZ * toMiddleZ));
    place.x = bestX + toMiddleX * share;
    place.z = bestZ + toMiddleZ * share;
  }
  surface.mesh.setHeight(place, surface.sources[place.polygon]);
}

/**
 * Finds the nearest open place within `reach` of a point. A floor that is up to an agent's height below the point counts
 * as level with it, so someone who jumps is over the floor that they left, and not on the ledge beside it.
 *
 * @param islands Has a 1 for each island that counts. By default, all do.
 */
export function findNearest(
  surface: Surface,
  point: Readonly<Vec3>,
  reach: number,
  out: Place,
  islands?: Uint8Array,
): boolean {
  const { mesh } = surface;
  const { bounds, found } = mesh;
  const { height } = mesh.data;
  const { x, y, z } = point;
  let least = reach * reach;
  out.polygon = -1;
  // Most points are on the mesh or near it, so a wide search comes only after a narrow one.
  for (let range = Math.min(reach, 1); ; range = Math.min(reach, range * 8)) {
    const count = mesh.findNear(x, z, range);
    for (let i = 0; i < count; i++) {
      const at = found[i] * boundsLength;
      const outX = Math.max(0, bounds[at] - x, x - bounds[at + 3]);
      const outY = Math.max(0, bounds[at + 1] - y, y - height - bounds[at + 4]);
      const outZ = Math.max(0, bounds[at + 2] - z, z - bounds[at + 5]);
      if (outX * outX + outY * outY + outZ * outZ > least) continue;
      for (let polygon = found[i]; polygon >= 0; polygon = surface.nextPieces[polygon]) {
        const island = surface.islands[polygon];
        if (island < 0 || (islands && !islands[island])) continue;
        candidate.polygon = polygon;
        candidate.x = x;
        candidate.z = z;
        clampToPolygon(surface, candidate);
        const above = y - candidate.y;
        // Of two floors that both count as level, the nearer still wins.
        const dy = Math.max(-above, above * 1e-3, above - height);
        const squared = (candidate.x - x) * (candidate.x - x) + dy * dy + (candidate.z - z) * (candidate.z - z);
        if (squared > least || (squared === least && out.polygon >= 0)) continue;
        least = squared;
        out.copy(candidate);
      }
    }
    if (least <= range * range || count === mesh.polygonCount) return out.polygon >= 0;
  }
}

/** How far from the mesh an agent, a link's end or the start of a path may be, and still be put on it. */
export const snapDistance = ({ mesh }: Surface): number => mesh.data.radius + mesh.data.height / 2;

/**
 * Finds a place again after obstacles have changed. One that is now under an obstacle goes to the nearest open place that
 * it could have walked to, and so never through a wall.
 *
 * @param source The baked polygon that it is in.
 */
export function relocate(surface: Surface, place: Place, source: number): boolean {
  // Nearly all are still well inside an open piece.
  for (let polygon = source; polygon >= 0; polygon = surface.nextPieces[polygon]) {
    place.polygon = polygon;
    if (surface.islands[polygon] >= 0 && isInside(surface, place)) return true;
  }
  return leaveObstacle(surface, place, source);
}

/** For a point that is deep inside an obstacle: finds the nearest open place that it could have walked to. */
export function findWayOut(surface: Surface, point: Readonly<Vec3>, out: Place): boolean {
  const { mesh } = surface;
  const count = mesh.findNear(point.x, point.z, 0);
  out.x = point.x;
  out.z = point.z;
  for (let i = 0; i < count; i++) {
    const source = mesh.found[i];
    for (out.polygon = source; out.polygon >= 0; out.polygon = surface.nextPieces[out.polygon]) {
      if (surface.islands[out.polygon] >= 0 || !isInside(surface, out)) continue;
      mesh.setHeight(out, source);
      if (Math.abs(out.y - point.y) <= snapDistance(surface)) return leaveObstacle(surface, out, source);
    }
  }
  return false;
}

function isInside({ firstEdges, x, z, normalX, normalZ }: Surface, place: Place): boolean {
  for (let edge = firstEdges[place.polygon]; edge < firstEdges[place.polygon + 1]; edge++) {
    if ((place.x - x[edge]) * normalX[edge] + (place.z - z[edge]) * normalZ[edge] > 0) return false;
  }
  return true;
}

function leaveObstacle(surface: Surface, place: Place, source: number): boolean {
  const { x, z } = place;
  const distanceTo = (polygon: number): number => {
    clampToPolygon(surface, Object.assign(candidate, { polygon, x, z }));
    return (candidate.x - x) * (candidate.x - x) + (candidate.z - z) * (candidate.z - z);
  };
  let least = Infinity;
  for (let polygon = source; polygon >= 0; polygon = surface.nextPieces[polygon]) {
    if (distanceTo(polygon) < least) [least, place.polygon] = [distanceTo(polygon), polygon];
  }
  if (surface.islands[place.polygon] >= 0) return true;

  least = Infinity;
  const reached = new Set([place.polygon]);
  for (const polygon of reached) {
    if (surface.islands[polygon] < 0) {
      for (let edge = surface.firstEdges[polygon]; edge < surface.firstEdges[polygon + 1]; edge++) {
        if (surface.neighbours[edge] >= 0) reached.add(surface.neighbours[edge]);
      }
    } else if (distanceTo(polygon) < least) {
      least = distanceTo(polygon);
      place.copy(candidate);
    }
  }
  return least < Infinity;
}

import type { Place } from './baked-mesh.ts';
import type { Surface } from './surface.ts';

/** How far from a wall a slide along it ends, so that rounding leaves it inside. */
const skin = 1e-4;

/**
 * Moves a place straight toward `to`, as seen from above. It passes only from a polygon to its neighbour, so nothing that
 * is moved by this can go through a wall. Returns whether it met one.
 *
 * @param slides How many walls it may slide along before it stops at one.
 */
export function walk(surface: Surface, place: Place, to: Place, slides: number): boolean {
  const { x, z, normalX, normalZ, nextEdges, firstEdges, portals } = surface;
  let { polygon, x: fromX, z: fromZ } = place;
  let { x: toX, z: toZ } = to;
  let walls = 0;
  for (let steps = surface.polygonCount + 16; steps > 0; steps--) {
    // Of the edges that the end lies beyond, the way out is the one whose ends are on either side of the line.
    let exit = -1;
    let leastMiss = Infinity;
    for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
      if ((toX - x[edge]) * normalX[edge] + (toZ - z[edge]) * normalZ[edge] <= 1e-9) continue;
      const next = nextEdges[edge];
      const miss = Math.max(
        (toX - fromX) * (z[edge] - fromZ) - (toZ - fromZ) * (x[edge] - fromX),
        (toZ - fromZ) * (x[next] - fromX) - (toX - fromX) * (z[next] - fromZ),
      );
      if (miss >= leastMiss) continue;
      leastMiss = miss;
      exit = edge;
    }
    if (exit < 0) {
      fromX = toX;
      fromZ = toZ;
      break;
    }

    const nx = normalX[exit];
    const nz = normalZ[exit];
    const before = Math.max(0, (x[exit] - fromX) * nx + (z[exit] - fromZ) * nz);
    const beyond = (toX - x[exit]) * nx + (toZ - z[exit]) * nz;
    const share = before / (before + beyond);
    const length = (z[nextEdges[exit]] - z[exit]) * nx - (x[nextEdges[exit]] - x[exit]) * nz;
    const crossed = (fromZ + (toZ - fromZ) * share - z[exit]) * nx - (fromX + (toX - fromX) * share - x[exit]) * nz;
    const along = Math.max(0, Math.min(length, crossed));
    fromX = x[exit] - nz * along;
    fromZ = z[exit] + nx * along;
    if (portals[exit] >= 0) polygon = portals[exit];
    else if (walls++ >= slides) break;
    else {
      toX -= nx * (beyond + skin);
      toZ -= nz * (beyond + skin);
    }
  }
  place.polygon = polygon;
  place.x = fromX;
  place.z = fromZ;
  surface.mesh.setHeight(place, surface.sources[polygon]);
  return walls > 0;
}

import { vec3, type Vec3 } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import type { NavMeshApi, NavPath } from './api.ts';
import type { WorldLayout } from './layout.ts';
import { checkDistance, checkPoint, refuse } from './limits.ts';
import { Place } from './mesh/baked-mesh.ts';
import { findNearest, snapDistance } from './mesh/locate.ts';
import { randomPlace } from './mesh/random-place.ts';
import type { Surface } from './mesh/surface.ts';
import { walk } from './mesh/walk.ts';
import type { PathMap } from './paths/path-map.ts';
import type { Pathfinder } from './paths/pathfinder.ts';

const toPoint = ({ x, y, z }: Readonly<Vec3>): Vec3 => ({ x, y, z });
const distanceAcross = (a: Readonly<Vec3>, b: Readonly<Vec3>): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));

/** Whether a place stands for a point. The mesh keeps its distance from walls, and a point in that margin counts. */
const isAt = ({ mesh }: Surface, place: Place, point: Readonly<Vec3>): boolean =>
  distanceAcross(place, point) <= 2 * mesh.data.radius + 0.01 && Math.abs(place.y - point.y) <= mesh.data.height;

export function createQueries(world: World, layout: WorldLayout): Omit<NavMeshApi, 'setMesh' | 'stats'> {
  const [start, end] = [new Place(), new Place()];
  const current = (): Pathfinder =>
    layout.current() ?? refuse('This world has no navigation mesh. Call `setMesh` first.', 'BAD_NAVMESH');

  function locate(surface: Surface, point: Readonly<Vec3>, name: string, out: Place): boolean {
    checkPoint(point, name);
    return findNearest(surface, point, snapDistance(surface), out);
  }

  return {
    findPath(from, to) {
      const pathfinder = current();
      const { surface } = pathfinder;
      checkPoint(to, 'to');
      if (!locate(surface, from, 'from', start)) return undefined;
      const map = pathfinder.mapTo(to, surface.islands[start.polygon]);
      const points: NavPath['points'] = [toPoint(start)];
      const first = map.firstNode(start);
      if (first < 0) return { points, length: 0, complete: false };
      for (let node = first; node >= 0; node = map.parents[node]) points.push(pointOf(map, node));
      const length = distanceAcross(start, points[1]) + map.distances[first];
      return { points, length, complete: isAt(surface, map.goal, to) };
    },

    nearestPoint(point, maxDistance = Infinity) {
      checkPoint(point, 'point');
      checkDistance(maxDistance, 'maxDistance');
      const { surface } = current();
      const isFound = findNearest(surface, point, maxDistance + 0.01, end);
      return isFound && vec3.distance(end, point) <= maxDistance + 0.01 ? toPoint(end) : undefined;
    },

    randomPoint({ from, radius = Infinity } = {}) {
      checkDistance(radius, 'radius');
      if (!from && radius < Infinity) refuse('A `radius` needs a `from`.', 'BAD_ARGUMENT');
      const { surface, graph } = current();
      if (from && !locate(surface, from, 'from', start)) return undefined;
      const area = from && { middle: from, radius, islands: graph.reachableFrom(surface.islands[start.polygon]) };
      if (randomPlace(surface, () => world.random(), area, end)) return toPoint(end);
      // A circle that holds next to nothing of the mesh may still hold its own middle.
      return from && distanceAcross(start, from) <= radius ? toPoint(start) : undefined;
    },

    canWalkStraight(from, to) {
      const { surface } = current();
      checkPoint(to, 'to');
      if (!locate(surface, from, 'from', start) || !isAt(surface, start, from)) return false;
      if (!locate(surface, to, 'to', end) || !isAt(surface, end, to)) return false;
      return !walk(surface, start, end, 0) && Math.abs(start.y - end.y) <= surface.mesh.data.height / 2;
    },
  };
}

function pointOf({ graph, goal, x, z, crossesLink }: PathMap, node: number): NavPath['points'][number] {
  const { surface, cornerCount } = graph;
  if (node === graph.goalNode) return toPoint(goal);
  if (node >= cornerCount) {
    const { place, entity } = graph.linkEnds[node - cornerCount];
    return crossesLink[node] ? { ...toPoint(place), link: entity } : toPoint(place);
  }
  const corner = Object.assign(new Place(), { x: x[node], z: z[node] });
  surface.mesh.setHeight(corner, surface.sources[surface.polygonOf[graph.firstAround[node]]]);
  return toPoint(corner);
}

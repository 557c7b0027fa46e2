import { Place } from '../mesh/baked-mesh.ts';
import type { PathMap } from '../paths/path-map.ts';
import type { Pathfinder } from '../paths/pathfinder.ts';
import { Corner, Crossing, Flag, maxCorners, Route } from './routes.ts';

interface Search {
  goal: Place;
  island: number;
}

/**
 * Gives agents their routes, for a limited number of goals in a tick. A goal counts against the limit even if its map is at
 * hand, so who waits never depends on what has been kept.
 */
export class Planner {
  /** How many goals this tick has searched for. */
  count = 0;
  readonly #searches: Search[] = [];
  /** The map of each. It may have been reused since, so its goal is checked. */
  readonly #maps: PathMap[] = [];
  readonly #ends: Place[] = [];
  #limit = 0;
  #pathfinder!: Pathfinder;

  startTick(pathfinder: Pathfinder, limit: number): void {
    this.#pathfinder = pathfinder;
    this.#limit = limit;
    this.count = 0;
  }

  /** The map for an agent at a place, or undefined if it has to wait. */
  request(place: Place, goal: Place): PathMap | undefined {
    const island = this.#pathfinder.surface.islands[place.polygon];
    let at = 0;
    for (; at < this.count; at++) {
      const search = this.#searches[at];
      if (search.island === island && isAt(search.goal, goal)) break;
    }
    if (at === this.count) {
      if (at >= this.#limit) return undefined;
      const search = (this.#searches[this.count++] ??= { goal: new Place(), island });
      search.goal.copy(goal);
      search.island = island;
    } else if (isAt(this.#maps[at].goal, this.#ends[at])) return this.#maps[at];
    const map = (this.#maps[at] = this.#pathfinder.mapTo(goal, island));
    (this.#ends[at] ??= new Place()).copy(map.goal);
    return map;
  }
}

const isAt = (a: Place, b: Place): boolean => a.x === b.x && a.y === b.y && a.z === b.z;

/** Writes the first corners of the way from a place to a map's goal. Returns the first of them, as a node. */
export function writeRoute(rows: Float32Array, row: number, map: PathMap, place: Place, goal: Place): number {
  const { x, z, parents, graph } = map;
  const first = map.firstNode(place);
  let flags = rows[row + Route.flags] & ~(Flag.stale | Flag.waiting | Flag.endsAtGoal | Flag.endsAtLink);
  let count = 0;
  for (let node = first; node >= 0 && count < maxCorners; node = parents[node]) {
    const at = row + Route.corners + count++ * Corner.length;
    const next = parents[node];
    rows[at + Corner.x] = x[node];
    rows[at + Corner.z] = z[node];
    if (node < graph.cornerCount) {
      const out = (x[next] - x[node]) * graph.outZ[node] - (z[next] - z[node]) * graph.outX[node];
      rows[at + Corner.side] = Math.sign(out) + 0;
      continue;
    }
    rows[at + Corner.side] = 0;
    flags |= next < 0 ? Flag.endsAtGoal : Flag.endsAtLink;
    break;
  }
  const { height } = graph.surface.mesh.data;
  const gapX = goal.x - map.goal.x;
  const gapZ = goal.z - map.goal.z;
  const isLevel = first >= 0 && Math.abs(goal.y - map.goal.y) <= height;
  rows[row + Route.gap] = isLevel ? Math.sqrt(gapX * gapX + gapZ * gapZ) : Infinity;
  rows[row + Route.goalX] = goal.x;
  rows[row + Route.goalY] = goal.y;
  rows[row + Route.goalZ] = goal.z;
  rows[row + Route.rest] = first < 0 ? 0 : map.distances[first];
  rows[row + Route.cornerCount] = count;
  rows[row + Route.flags] = flags;
  return first;
}

/** Sends an agent across the link that starts at a node. Returns the link's entity. */
export function startCrossing(rows: Float32Array, row: number, map: PathMap, place: Place, node: number): number {
  const { linkEnds, cornerCount } = map.graph;
  const exit = map.parents[node];
  const { place: to, arc, entity } = linkEnds[exit - cornerCount];
  rows.set([place.x, place.y, place.z, to.x, to.y, to.z, 0, arc], row + Crossing.from);
  rows[row + Route.rest] = map.distances[exit];
  rows[row + Route.cornerCount] = 0;
  rows[row + Route.flags] = Flag.located | Flag.crossing;
  return entity;
}

/** Drops the corners that an agent has got round. */
export function passCorners(rows: Float32Array, row: number): void {
  const at = row + Route.corners;
  while (rows[row + Route.cornerCount] > 1) {
    const px = rows[row + Route.x] - rows[at + Corner.x];
    const pz = rows[row + Route.z] - rows[at + Corner.z];
    const onX = rows[at + Corner.length + Corner.x] - rows[at + Corner.x];
    const onZ = rows[at + Corner.length + Corner.z] - rows[at + Corner.z];
    const side = rows[at + Corner.side];
    // Once it is over the line from this corner to the next, this one no longer hides that.
    if (side === 0 ? px * px + pz * pz > 0.01 : (onX * pz - onZ * px) * side <= 0) return;
    rows[row + Route.rest] = Math.max(0, rows[row + Route.rest] - Math.sqrt(onX * onX + onZ * onZ));
    rows[row + Route.cornerCount]--;
    for (let i = at; i < at + (maxCorners - 1) * Corner.length; i++) rows[i] = rows[i + Corner.length];
  }
}

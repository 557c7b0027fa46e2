import type { Entity } from 'triptych-engine/shared';

/** How many of its next corners an agent remembers. With those it walks on while it waits its turn for a search. */
export const maxCorners = 4;

/** A corner's numbers. `side` is 1 to pass it on the left as seen in (x, z), -1 on the right, and 0 to walk right up to it. */
export const Corner = { x: 0, z: 1, side: 2, length: 3 } as const;

/** The places of an agent's numbers in its row. */
export const Route = {
  /** One more than the polygon that it stands in; or 0. */
  polygon: 0,
  flags: 1,
  /** Where the plugin left it. If its `Transform` says otherwise, the game has moved it. */
  x: 2,
  y: 3,
  z: 4,
  /** The velocity that it walks at, apart from pushes. */
  walkX: 5,
  walkZ: 6,
  /** The goal that the route was found for. */
  goalX: 7,
  goalY: 8,
  goalZ: 9,
  /** How far from that the route ends, as seen from above. It is endless if the goal is on another level. */
  gap: 10,
  /** The route's length from its first corner on. */
  rest: 11,
  cornerCount: 12,
  corners: 13,
  length: 13 + maxCorners * Corner.length,
} as const;

/** While an agent is on a link, these take the place of its corners. `from` and `to` are three numbers each. */
export const Crossing = {
  from: Route.corners,
  to: Route.corners + 3,
  share: Route.corners + 6,
  arc: Route.corners + 7,
} as const;

export const Flag = {
  /** It has been looked for on the mesh since it was last moved there, or the mesh changed. */
  located: 1,
  /** Its route may no longer be the best. */
  stale: 2,
  /** It has asked for a search, and has not had its turn. */
  waiting: 4,
  /** Its last corner is the route's end. */
  endsAtGoal: 8,
  /** Its last corner is the start of a link. */
  endsAtLink: 16,
  /** It has come as near to its goal as it will. */
  done: 32,
  crossing: 64,
} as const;

/** What the plugin remembers of each agent, beside its component: a row of numbers at `entity * Route.length`. */
export class Routes {
  rows = new Float32Array(0);

  /** Makes room for entities up to this one. */
  reserve(entity: Entity): void {
    if ((entity + 1) * Route.length <= this.rows.length) return;
    const rows = new Float32Array(Math.ceil((entity + 1) * 1.5) * Route.length);
    rows.set(this.rows);
    this.rows = rows;
  }

  clear(entity: Entity): void {
    this.rows.fill(0, entity * Route.length, (entity + 1) * Route.length);
  }

  /** @param agents In ascending order. */
  save(agents: readonly Entity[]): SavedRoutes {
    this.reserve(agents.at(-1) ?? 0);
    const rows = new Float32Array(agents.length * Route.length);
    forEachRun(agents, (inAll, inSaved, length) => rows.set(this.rows.subarray(inAll, inAll + length), inSaved));
    return { agents: new Int32Array(agents), rows };
  }

  restore({ agents, rows }: SavedRoutes): void {
    this.reserve(agents.at(-1) ?? 0);
    forEachRun(agents, (inAll, inSaved, length) => this.rows.set(rows.subarray(inSaved, inSaved + length), inAll));
  }
}

export interface SavedRoutes {
  agents: Int32Array;
  /** Theirs alone, in the same order. */
  rows: Float32Array;
}

/** Calls `copy` for each run of consecutive entities, with where their numbers start among all rows and among the saved. */
function forEachRun(agents: ArrayLike<Entity>, copy: (inAll: number, inSaved: number, length: number) => void): void {
  for (let first = 0, end = 1; first < agents.length; first = end++) {
    while (end < agents.length && agents[end] === agents[end - 1] + 1) end++;
    copy(agents[first] * Route.length, first * Route.length, (end - first) * Route.length);
  }
}

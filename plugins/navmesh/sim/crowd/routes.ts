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

  /** Each agent's index, followed by its row. */
  save(agents: readonly Entity[]): Float32Array {
    this.reserve(agents.at(-1) ?? 0);
    const { rows } = this;
    const saved = new Float32Array(agents.length * (Route.length + 1));
    for (let i = 0, to = 0; i < agents.length; i++) {
      saved[to++] = agents[i];
      for (let at = 0; at < Route.length; at++) saved[to++] = rows[agents[i] * Route.length + at];
    }
    return saved;
  }

  /** @param isAgent A save's `migrateSave` may have taken some away. */
  restore(saved: Float32Array, isAgent: (entity: Entity) => boolean): void {
    for (let from = saved.length - Route.length - 1; from >= 0; from -= Route.length + 1) {
      const entity = saved[from];
      if (!isAgent(entity)) continue;
      this.reserve(entity);
      for (let at = 0; at < Route.length; at++) this.rows[entity * Route.length + at] = saved[from + 1 + at];
    }
  }
}

import type { Entity, Vec3 } from 'triptych-engine/shared';
import type { Table } from 'triptych-engine/sim';
import type { Agent } from '../../components.ts';
import type { MeshData } from '../mesh/format.ts';
import { Corner, Flag, Route } from './routes.ts';

export type AgentColumns = Table<typeof Agent.spec.schema>['columns'];

/** As the `status` column holds them. */
export const Status = { idle: 0, moving: 1, arrived: 2, unreachable: 3, offMesh: 4 } as const;

/** How wide of a corner an agent aims. */
const clearance = 0.15;
/** Near enough to the end of a route. */
const closeEnough = 0.01;

/** Works out from an agent's route how it would like to move, were there no others. */
export class Steering {
  /** The tick's length. */
  delta = 0.5;
  /** The results: a velocity, and the way to face. */
  wishX = 0.5;
  wishZ = 0.5;
  faceX = 0.5;
  faceZ = 0.5;
  readonly #agents: AgentColumns;

  constructor(agents: AgentColumns) {
    this.#agents = agents;
  }

  /** For an agent with no route. */
  stand(agent: Entity, status: number): void {
    this.wishX = this.wishZ = this.faceX = this.faceZ = 0;
    this.#agents.status[agent] = status;
    if (status === Status.idle) this.#agents.distance[agent] = 0;
  }

  /** Also writes the agent's `status` and `distance`. */
  follow(agent: Entity, rows: Float32Array, goal: Readonly<Vec3>, mesh: MeshData): void {
    const agents = this.#agents;
    const row = agent * Route.length;
    const dx = rows[row + Route.corners + Corner.x] - rows[row + Route.x];
    const dz = rows[row + Route.corners + Corner.z] - rows[row + Route.z];
    const toCorner = Math.sqrt(dx * dx + dz * dz);
    const distance = toCorner + rows[row + Route.rest];
    const gap = rows[row + Route.gap];
    const stopDistance = agents.stopDistance[agent];
    const goalX = goal.x - rows[row + Route.x];
    const goalZ = goal.z - rows[row + Route.z];

    let left = distance - Math.max(0, stopDistance - gap);
    // A goal inside something solid is as near from the far side, which is half way round from the route's end.
    if (
      distance <= stopDistance + Math.PI * gap &&
      gap <= stopDistance &&
      Math.abs(goal.y - rows[row + Route.y]) <= mesh.height
    ) {
      left = Math.min(left, Math.sqrt(goalX * goalX + goalZ * goalZ) - stopDistance);
    }
    const flags = rows[row + Route.flags];
    // One that is done stays so while it is only jostled.
    const isDone =
      left <= (flags & Flag.done ? agents.radius[agent] / 2 + closeEnough : stopDistance > gap ? 0 : closeEnough);
    rows[row + Route.flags] = isDone ? flags | Flag.done : flags & ~Flag.done;
    // The mesh keeps its distance from walls, and a goal in that margin is as good as reached.
    const isReachable = gap <= stopDistance + 2 * mesh.radius + closeEnough;
    const isStopped = agents.stopped[agent] === 1;
    agents.status[agent] = !isReachable
      ? Status.unreachable
      : isDone
        ? Status.arrived
        : isStopped
          ? Status.idle
          : Status.moving;
    agents.distance[agent] = distance;

    this.wishX = this.wishZ = 0;
    this.faceX = isStopped ? 0 : goalX;
    this.faceZ = isStopped ? 0 : goalZ;
    // At the end of the route itself, the way to the goal is only noise.
    if (goalX * goalX + goalZ * goalZ < 0.01) this.faceX = this.faceZ = 0;
    if (isDone || isStopped || toCorner === 0) return;

    const wide = (rows[row + Route.corners + Corner.side] * clearance) / toCorner;
    const aimX = dx - dz * wide;
    const aimZ = dz + dx * wide;
    const toAim = Math.sqrt(aimX * aimX + aimZ * aimZ);
    const braking = Math.sqrt(2 * agents.acceleration[agent] * (left + closeEnough / 2));
    const speed = Math.min(agents.speed[agent], braking, Math.min(toAim, left + closeEnough / 2) / this.delta);
    this.wishX = (aimX / toAim) * speed;
    this.wishZ = (aimZ / toAim) * speed;
    this.faceX = aimX / toAim;
    this.faceZ = aimZ / toAim;
  }
}

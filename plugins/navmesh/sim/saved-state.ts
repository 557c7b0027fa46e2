import type { Entity } from 'triptych-engine/shared';
import type { SimPluginContext } from 'triptych-engine/sim';
import { Agent } from '../components.ts';
import type { Crowd } from './crowd/crowd.ts';
import { Route, type SavedRoutes } from './crowd/routes.ts';
import type { WorldLayout } from './layout.ts';
import { checksumIn } from './mesh/format.ts';

export interface SavedNavMesh {
  /** An asset's name, or else the mesh itself. Undefined in a world with none. */
  mesh?: string | Uint8Array;
  /** The layout that the routes were found in, unless its mesh has been replaced since. */
  layout?: { checksum: number; boxes: Float32Array; links: Float32Array };
  routes: SavedRoutes;
  firstInTurn: Entity;
  /** For `stats`, which a System may read. */
  searches: number;
}

export function saveState({ world }: SimPluginContext, { asset, last }: WorldLayout, crowd: Crowd): SavedNavMesh {
  const used = crowd.pathfinder?.layout;
  return {
    mesh: asset ?? last?.layout.bytes,
    layout: used && { checksum: checksumIn(used.bytes), boxes: used.boxes, links: used.links },
    routes: crowd.routes.save(world.query(Agent)),
    firstInTurn: crowd.firstInTurn,
    searches: crowd.planner.count,
  };
}

/** If the mesh is not the one that the routes were found on, the crowd's next step treats it as newly set. */
export function restoreState(layout: WorldLayout, crowd: Crowd, saved: SavedNavMesh): void {
  if (saved.mesh === undefined) return;
  const pathfinder = layout.setMesh(saved.mesh, saved.layout);
  crowd.firstInTurn = saved.firstInTurn;
  crowd.planner.count = saved.searches;
  crowd.routes.restore(saved.routes);
  if (saved.layout?.checksum === checksumIn(pathfinder.layout.bytes)) crowd.pathfinder = pathfinder;
}

/** Positions, velocities and statuses are in components, which are hashed. This covers the rest. */
export function hashState(
  { world }: SimPluginContext,
  { last }: WorldLayout,
  { routes, firstInTurn }: Crowd,
): number[] {
  const agents = world.query(Agent);
  const words = new Int32Array(routes.rows.buffer);
  let hash = 0;
  for (let i = 0; i < agents.length; i++) {
    const row = agents[i] * Route.length;
    hash = Math.imul(
      hash ^ words[row + Route.polygon] ^ (words[row + Route.flags] >>> 8) ^ words[row + Route.rest],
      0x01000193,
    );
    hash ^= hash >>> 15;
  }
  return [last ? checksumIn(last.layout.bytes) : 0, firstInTurn, hash];
}

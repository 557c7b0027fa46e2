import { defineSimPlugin, Priority } from 'triptych-engine/sim';
import { NavMeshDebug, NavSettings } from '../components.ts';
import type { NavMeshApi } from './api.ts';
import { Crowd } from './crowd/crowd.ts';
import { WorldLayout } from './layout.ts';
import { createQueries } from './queries.ts';
import { hashState, restoreState, saveState, type SavedNavMesh } from './saved-state.ts';
import { validateComponents } from './validate.ts';
import { createWires, wireLooks } from './wires.ts';

/**
 * Agents that find their way over a navigation mesh, and queries of it. List it under `plugins` in `defineSim`.
 *
 * Its only state is a short route for each agent. All else is worked out from the mesh and the components, with
 * arithmetic that is the same everywhere, and is kept only to save time.
 */
export const navmesh = defineSimPlugin({
  name: 'navmesh',
  ...wireLooks,
  create(context) {
    const { world } = context;
    // A world has a resource only once it is used, and the inspector looks for these before the first step.
    for (const resource of [NavSettings, NavMeshDebug]) world.resource<object>(resource);
    const layout = new WorldLayout(context);
    const crowd = new Crowd(context);
    validateComponents(context);

    const api: NavMeshApi = {
      ...createQueries(world, layout),
      setMesh: (source) => void layout.setMesh(source),
      stats() {
        const { surface, graph } = layout.current() ?? {};
        return {
          polygons: surface?.islands.filter((island) => island >= 0).length ?? 0,
          links: (graph?.linkEnds.length ?? 0) / 2,
          searches: crowd.planner.count,
        };
      },
    };

    return {
      api,
      // After `Velocity` has moved targets and doors, and before physics moves the bodies that agents carry.
      systems: [
        { name: 'navmesh', priority: Priority.movement + 250, run: (_, delta) => crowd.step(layout.current(), delta) },
      ],
      publish: createWires(context, layout, crowd),
      save: () => saveState(context, layout, crowd),
      restore: (saved: SavedNavMesh | undefined) => saved && restoreState(layout, crowd, saved),
      hash: () => hashState(context, layout, crowd),
    };
  },
});

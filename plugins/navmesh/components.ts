import { defineComponent, defineResource } from 'triptych-engine/shared';

/**
 * Walks an entity over the navigation mesh, with its `Transform` at its feet: to its `target` while that is alive, and
 * otherwise to its `goal`, a point in the world. It has arrived within `stopDistance`. A `stopped` one stands still, and
 * is not pushed aside. It turns its +Z toward its way at `turnSpeed` radians a second, so 0 leaves its rotation alone.
 *
 * The plugin writes `status`, `velocity` (how it really moved), `distance` (how far it has left to walk) and `link`
 * (the `NavLink` that it is crossing).
 */
export const Agent = defineComponent(
  'navmesh.Agent',
  {
    goal: 'vec3',
    target: 'ref',
    stopDistance: 'f32',
    stopped: 'bool',
    speed: 'f32',
    acceleration: 'f32',
    turnSpeed: 'f32',
    radius: 'f32',
    status: ['idle', 'moving', 'arrived', 'unreachable', 'offMesh'],
    velocity: 'vec3',
    distance: 'f32',
    link: 'ref',
  },
  {
    defaults: {
      goal: [Infinity, Infinity, Infinity],
      stopDistance: 0.1,
      speed: 3,
      acceleration: 20,
      turnSpeed: 10,
      radius: 0.35,
    },
  },
);

/**
 * A box that closes the mesh where it stands, such as a door. It has a whole `size`, is centred at `offset`, and is
 * placed, turned and scaled with its entity.
 */
export const Obstacle = defineComponent(
  'navmesh.Obstacle',
  { size: 'vec3', offset: 'vec3' },
  { defaults: { size: [1, 1, 1] } },
);

/**
 * A way across a gap in the mesh, such as a jump or a ladder: from its entity's place to `to`, a point in the world.
 * An agent crosses it in a line, which `arc` lifts by that much in the middle.
 */
export const NavLink = defineComponent(
  'navmesh.NavLink',
  { to: 'vec3', twoWay: 'bool', arc: 'f32' },
  { defaults: { twoWay: true } },
);

/** `searchesPerTick` is how many different goals are searched for in a tick. Agents with other goals wait their turn. */
export const NavSettings = defineResource('navmesh.Settings', { searchesPerTick: 8 });

/** `mesh` draws the mesh and its links, and `routes` the agents' next corners. The inspector has a switch for each. */
export const NavMeshDebug = defineResource('navmesh.Debug', { mesh: false, routes: false });

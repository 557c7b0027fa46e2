import { defineGame } from 'triptych-engine';
import { Agent, NavLink, Obstacle } from 'triptych-engine/navmesh';
import { navmeshBaker } from 'triptych-engine/navmesh/baker';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Mesh, Name, Transform } from 'triptych-engine/shared';
import { defineSim, type World } from 'triptych-engine/sim';

// #region start
export const game = defineGame({
  id: 'castle',
  scenes: [{ id: 'castle/yard', assets: { paths: { url: 'yard.navmesh', type: 'bytes' } } }],
});

// In the sim:
export const sim = defineSim({
  id: 'castle',
  plugins: [navmesh],
  scenes: {
    'castle/yard'(world) {
      world.use(navmesh).setMesh('paths');
      const hero = world.spawn(Name('hero'), Transform({ x: 4 }));
      world.spawn(Name('guard'), Transform({ x: -4 }), Mesh(), Agent({ target: hero, speed: 4, stopDistance: 1 }));
    },
  },
});
// #endregion start

// #region wander
export function wander(world: World): void {
  for (const agent of world.query(Agent)) {
    if (world.get(agent, Agent).status === 'moving') continue;
    const spot = world.use(navmesh).randomPoint({ from: world.worldPosition(agent), radius: 6 });
    if (spot) world.set(agent, Agent, { goal: [spot.x, spot.y, spot.z] });
  }
}
// #endregion wander

export function spawnDoorAndJump(world: World): void {
  // #region door
  world.spawn(Name('door'), Transform({ y: 1, sx: 0.2, sy: 2, sz: 20 }), Mesh(), Obstacle());
  world.spawn(Transform({ x: -1, z: 3 }), NavLink({ to: [1, 0, 3], arc: 2.5, twoWay: false }));
  // #endregion door
}

// #region baker
export const maze = defineSim({
  id: 'maze',
  plugins: [navmesh, navmeshBaker],
  systems: [{ name: 'wander', run: wander }],
  scenes: {
    'maze/level'(world) {
      const floor = world.spawn(Transform({ y: -0.5, sx: 12, sz: 12 }), Mesh());
      const wall = world.spawn(Transform({ y: 1, x: world.random() * 4, sy: 2, sz: 6 }), Mesh());
      world.use(navmeshBaker).bake([floor, wall], { radius: 0.4 });
      world.spawn(Transform({ x: -4 }), Mesh(), Agent({ radius: 0.4 }));
    },
  },
});
// #endregion baker

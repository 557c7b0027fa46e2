import { Camera, Environment, Mesh, Model, Name, OrbitCamera, Parent, Tint, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Beacon, distances, Drive, Escort, Flame, Stripes, type SpaceConsole } from '../contract.ts';

const nozzles = [
  { x: -1.9, z: 4.25, radius: 0.52 },
  { x: 0, z: 4, radius: 0.34 },
  { x: 1.9, z: 4.25, radius: 0.52 },
];

/** What both scenes have: the ship, its drones, and a camera that the player can turn round it. */
export function spawnShip(world: World<SpaceConsole>, warp: boolean, view: { yaw: number; pitch: number }): void {
  Object.assign(world.resource(Environment), { toneMapping: 'neutral', bloom: { strength: 0.8, radius: 0.7 } });

  const ship = world.spawn(Name('ship'), Transform(), Model('ship'), Drive({ warp, swept: warp }));
  world.play(ship, warp ? 'sweep' : 'spread', { loop: false });
  nozzles.forEach(({ x, z, radius }, seed) => {
    world.spawn(
      Parent(ship),
      Transform({ x, z, sx: radius, sy: radius }),
      Mesh({ geometry: 'space-console.flame', material: 'space-console.flame' }),
      Tint(0x3d9bff),
      Flame({ length: radius * 15 }),
      Stripes({ seed }),
    );
  });

  for (const phase of [0, 1 / 3, 2 / 3]) {
    const drone = Mesh({ geometry: 'space-console.drone', material: 'space-console.chrome' });
    world.spawn(Transform(), drone, Tint(0xff8a30), Beacon({ phase }), Escort({ angle: phase * 2 * Math.PI }));
  }

  world.spawn(
    Transform(),
    Camera({ fov: 40, near: 1, far: 5000, minAspect: 1.2 }),
    OrbitCamera({ ...view, center: [0, -0.2, 0.2], distance: distances.usual, interactive: true }),
  );
}

import { Camera, Environment, Mesh, OrbitCamera, Tint, Transform, Velocity } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Falcon, type Swarm } from './contract.ts';
import { chooseCount } from './systems/population-system.ts';
import { roostHeight } from './systems/ribbon-system.ts';

export function spawnDusk(world: World<Swarm>, params: Swarm['scenes']['swarm/flock']): void {
  chooseCount(world, params?.count);
  world.resource(Environment).fog = { color: 0xb85f7c, near: 170, far: 620 };
  world.spawn(Transform(), Mesh({ geometry: 'swarm.landscape', material: 'swarm.backdrop' }));
  world.spawn(
    Falcon(),
    Transform({ x: 120, y: 120, sx: 2, sy: 0.8, sz: 1.4 }),
    Velocity({ x: -30 }),
    Mesh({ geometry: 'swarm.bird', material: 'swarm.feathers' }),
    Tint(0x0b0716),
  );
  world.spawn(
    Transform(),
    Camera({ fov: 44, near: 1, far: 5000, minAspect: 1.1 }),
    OrbitCamera({
      center: [0, roostHeight - 8, 0],
      distance: 185,
      yaw: -0.85,
      pitch: -0.16,
      speed: 0.015,
      interactive: true,
      minDistance: 40,
      maxDistance: 320,
      minPitch: -0.19,
      maxPitch: 0.7,
    }),
  );
}

import { Environment, Light, Mesh, Name, Tint, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Stripes, type SpaceConsole } from '../contract.ts';
import { spawnShip } from './ship.ts';

export function spawnWarp(world: World<SpaceConsole>): void {
  Object.assign(world.resource(Environment), { background: 0x03030c, light: { image: 'light', intensity: 1.2 } });
  const shadows = { shadows: true, shadowSize: 18, shadowResolution: 1024 };
  world.spawn(Transform({ x: 0.3, y: 0.6, z: -1 }), Light({ color: 0xb8dcff, intensity: 0.9, ...shadows }));

  spawnShip(world, true, { yaw: 0.4, pitch: 0.2 });

  const tunnel = Mesh({ geometry: 'space-console.tunnel', material: 'space-console.tunnel' });
  world.spawn(Transform(), tunnel, Tint(0x2fa8ff), Stripes({ glow: 1, seed: 1 }));
  const outer = world.spawn(Transform({ sx: 1.3, sy: 1.3 }), tunnel, Tint(0xa04cff), Stripes({ glow: 0.35, seed: 2 }));
  world.setEuler(outer, 0, 0, 1);
  world.spawn(Name('destination'), Transform({ z: -400 }));
}

import { Animator, Environment, Light, Mesh, Model, Name, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Planet, type SpaceConsole } from '../contract.ts';
import { sun } from '../sun.ts';
import { spawnShip } from './ship.ts';

const globe = (x: number, y: number, z: number, radius: number) => [
  Transform({ x, y, z, sx: radius, sy: radius, sz: radius }),
  Mesh({ geometry: 'space-console.globe', material: 'space-console.planet' }),
];

export function spawnStation(world: World<SpaceConsole>): void {
  Object.assign(world.resource(Environment), { background: { image: 'nebula' }, light: { image: 'light' } });
  const [x, y, z] = sun;
  const shadows = { shadows: true, shadowSize: 18, shadowResolution: 1024 };
  world.spawn(Transform({ x, y, z }), Light({ color: 0xfff0dc, intensity: 1, ...shadows }));

  spawnShip(world, false, { yaw: 0.95, pitch: 0.36 });

  const station = world.spawn(
    Name('station'),
    Transform({ x: -101, y: -29, z: -152 }),
    Model('station'),
    Animator({ clip: 'spin' }),
  );
  world.setEuler(station, -0.85, 1.55);

  const planet = world.spawn(
    Name('planet'),
    ...globe(-790, -640, -140, 520),
    Planet({ air: [0.2, 0.6, 1.6], life: 1 }),
  );
  world.setEuler(planet, Math.PI / 2, -0.18);
  world.spawn(Name('moon'), ...globe(-1850, -240, -830, 56), Planet({ air: [0.05, 0.04, 0.05] }));
}

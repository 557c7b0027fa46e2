import {
  Camera,
  Environment,
  FollowCamera,
  Light,
  Mesh,
  Name,
  portable,
  Tint,
  Transform,
  Trigger,
  Triggerable,
  Velocity,
} from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Gem, Spin, type GemRush } from './contract.ts';

/** How far from the middle the player can walk. */
export const MEADOW_RADIUS = 7.5;
const GEMS = 10;
const GEM_COLORS = [0xff4d88, 0xffc233, 0x3fd0ff];

export function spawnIsland(world: World<GemRush>): void {
  const player = world.spawn(
    Name('player'),
    Transform({ qy: 1, qw: 0 }),
    Velocity(),
    Triggerable(),
    Mesh({ geometry: 'chick', material: 'matte' }),
  );
  world.spawn(Transform(), Camera({ minAspect: 1 }), FollowCamera({ target: player, offset: [0, 8, 14], lag: 0.5 }));

  for (let i = 0; i < GEMS; i++) {
    world.spawn(
      Gem(),
      Transform({ ...around(i / GEMS, i % 2 ? 6.5 : 4), y: 0.8 }),
      Trigger({ id: 'gem', shape: 'cylinder', radius: 0.9 }),
      Spin(2),
      Mesh({ geometry: 'gem', material: 'gem' }),
      Tint(GEM_COLORS[i % GEM_COLORS.length]),
    );
  }
  spawnScenery(world);
}

function spawnScenery(world: World<GemRush>): void {
  const prop = (geometry: string, place: object, size: number) =>
    world.spawn(Transform({ ...place, sx: size, sy: size, sz: size }), Mesh({ geometry, material: 'faceted' }));

  prop('island', {}, 1);
  // Trees stand only at the back, where they hide nothing.
  for (let i = 0; i <= 14; i++) prop('tree', around(0.47 + i * 0.04, 8.6 + world.random()), 0.7 + world.random() * 0.6);
  for (let i = 0; i < 7; i++) prop('rock', around(0.04 + i * 0.065, 8.6 + world.random()), 0.6 + world.random() * 0.8);
  for (let i = 0; i < 60; i++) prop('flower', around(world.random(), Math.sqrt(world.random()) * 9), 1);
  for (let i = 0; i < 16; i++) {
    const place = { ...around(i / 16, 17 + world.random() * 12), y: -9 + world.random() * 4 };
    world.spawn(Transform(place), Mesh({ geometry: 'cloud', material: 'cloud' }));
  }

  world.spawn(Transform({ x: -5, y: 8, z: 4 }), Light({ color: 0xfff0d8, shadows: true, shadowResolution: 1024 }));
  world.spawn(Light({ type: 'hemisphere', color: 0xcfe4ff, groundColor: 0xe8b8a0, intensity: 0.5 }));
  world.resource(Environment).background = { top: 0x3f7fe0, horizon: 0x6fb4f5, bottom: 0xffd9c8 };
}

/** A point on a circle. A quarter turn is the nearest to the camera. */
function around(turns: number, radius: number): { x: number; z: number } {
  return { x: portable.cos(turns * 2 * Math.PI) * radius, z: portable.sin(turns * 2 * Math.PI) * radius };
}

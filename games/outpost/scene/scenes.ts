import { navmesh } from 'triptych-engine/navmesh/sim';
import { Camera, clamp, Name, OrbitCamera, ThirdPersonCamera, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { waves, type Outpost } from '../contract.ts';
import { spawnHero } from '../systems/hero.ts';
import { announceWave } from '../systems/waves.ts';
import { spawnLevel } from './level.ts';
import { spawnMinimap } from './minimap.ts';

export function spawnTitle(world: World<Outpost>): void {
  spawnLevel(world);
  const orbit = OrbitCamera({ target: world.find('TitleView'), distance: 44, pitch: 0.2, yaw: 0.8, speed: 0.008 });
  world.spawn(Transform(), Camera({ fov: 58, minAspect: 0.75 }), orbit);
}

export function spawnSiege(world: World<Outpost>, params?: { wave?: number }): void {
  spawnLevel(world);
  world.use(navmesh).setMesh('paths');
  const hero = spawnHero(world);
  const follow = ThirdPersonCamera({ target: hero, height: 1.9, distance: 4.2, shoulder: 0.8, pitch: -0.2 });
  world.spawn(Name('camera'), Transform(), Camera({ fov: 58, minAspect: 0.75 }), follow);
  spawnMinimap(world, hero);
  // A link can give any params.
  announceWave(world, clamp(Math.floor(params?.wave ?? 0) || 0, 0, waves.length - 1));
}

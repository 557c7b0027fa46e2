import { particles } from 'triptych-engine/particles/sim';
import { RigidBody } from 'triptych-engine/physics';
import { vec3, Velocity, type Entity, type Vec3 } from 'triptych-engine/shared';
import type { SystemDef, World } from 'triptych-engine/sim';
import { Debris, Enemy, Fuse, Keg, type Outpost } from '../contract.ts';
import { hurt } from './horde.ts';

const away = vec3.create();

/** A velocity that leads away from a point, and upward. The next call overwrites it. */
function thrownFrom(world: World<Outpost>, entity: Entity, point: Vec3, speed: number): Vec3 {
  vec3.normalize(away, vec3.subtract(away, world.worldPosition(entity, away), point));
  return vec3.scale(away, vec3.set(away, away.x, 0.4 + world.random() * 0.6, away.z), speed);
}

export function throwDebris(world: World<Outpost>, body: Entity, from: Vec3, speed: number): void {
  const { x, y, z } = thrownFrom(world, body, from, speed);
  world.set(body, RigidBody, { velocity: [x, y, z], angularVelocity: [z, 0, -x] });
}

export function lightFuse(world: World<Outpost>, keg: Entity, seconds: number): void {
  if (!world.has(keg, Fuse)) world.add(keg, Fuse(seconds));
}

export function explode(world: World<Outpost>, at: Vec3, radius: number): void {
  for (const effect of ['blast', 'sparks', 'smoke']) world.use(particles).burst(effect, at, { scale: radius / 5 });
  world.playSound('blast', { at, radius: 25 });
  for (const enemy of world.within(at, radius, Enemy)) {
    if (hurt(world, enemy, 10)) world.add(enemy, Velocity(thrownFrom(world, enemy, at, 6)));
  }
  for (const body of world.within(at, radius, Debris)) throwDebris(world, body, at, 7);
  for (const keg of world.within(at, radius, Keg)) lightFuse(world, keg, 0.3 + world.random() * 0.4);
}

export const fuses: SystemDef<Outpost> = {
  name: 'outpost.fuses',
  run(world, delta) {
    const { seconds } = world.columns(Fuse);
    for (const keg of world.query(Fuse)) {
      if ((seconds[keg] -= delta) > 0) continue;
      const at = world.worldPosition(keg);
      world.despawn(keg);
      explode(world, at, 8);
    }
  },
};

import { Emitter } from 'triptych-engine/particles';
import { particles } from 'triptych-engine/particles/sim';
import { RigidBody } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import { clamp, Hidden, lerp, Light, Transform, vec3 } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import { shuttle } from '../../common/shuttle.ts';
import { Beam, Debris, Enemy, Health, Lift, Siege, type Outpost } from '../contract.ts';
import { throwDebris } from './blasts.ts';
import { thinkInterval } from './horde.ts';

/** Seconds for a lift's round trip. */
const liftPeriod = 12;
/** The beacon's health that comes back in a second. */
const repair = 300;
const enemyAt = vec3.create();

/** The gate is an `Obstacle`, so the horde finds the short way in as soon as it is despawned. */
export const gate: SystemDef<Outpost> = {
  name: 'outpost.gate',
  run(world) {
    const gate = world.find('Gate');
    if (!gate || world.columns(Health).left[gate] > 0) return;
    const outside = world.worldPosition(world.find('GateFront')!);
    for (const beam of world.query(Beam)) {
      world.remove(beam, Beam);
      world.add(beam, Debris(), RigidBody());
      throwDebris(world, beam, outside, 4);
    }
    world.use(particles).burst('dust', world.worldPosition(gate), { scale: 3 });
    world.playSound('crash', { at: gate, radius: 40 });
    world.despawn(gate);
  },
};

/** Its light fades with its health, which comes back between waves. */
export const beacon: SystemDef<Outpost> = {
  name: 'outpost.beacon',
  run(world, delta) {
    const beacon = world.find('Beacon')!;
    const { left, full } = world.get(beacon, Health);
    if (world.resource(Siege).countdown > 0) world.set(beacon, Health, { left: Math.min(full, left + repair * delta) });
    const share = clamp(left / full, 0, 1);
    const crystal = world.find('BeaconCrystal')!;
    world.setEuler(crystal, 0, world.time.elapsed / 2);
    world.set(world.find('beaconLight')!, Light, { intensity: 16 * share });
    world.set(world.find('BeaconFlame')!, Emitter, { rate: share });
    if (share === 0 && !world.has(crystal, Hidden)) world.add(crystal, Hidden());
  },
};

/** The horde shoves aside whatever lies loose in its way. */
export const debris: SystemDef<Outpost> = {
  name: 'outpost.debris',
  run(world) {
    // All on one tick, since the first search of a tick costs more than the rest together.
    for (const body of world.time.tick % thinkInterval === 0 ? world.query(Debris) : []) {
      const enemy = world.nearest(body, 0.9, Enemy);
      if (enemy) throwDebris(world, body, world.worldPosition(enemy, enemyAt), 2.2);
    }
    const [knock] = world.use(physics).contacts().began;
    if (knock && world.time.tick % 6 === 0) world.playSound('knock', { at: knock[1], volume: 0.5, radius: 5 });
  },
};

export const lifts: SystemDef<Outpost> = {
  name: 'outpost.lifts',
  run(world) {
    const share = shuttle(world.time.elapsed, liftPeriod);
    const { low, high } = world.columns(Lift);
    for (const lift of world.query(Lift)) world.set(lift, Transform, { y: lerp(low[lift], high[lift], share) });
  },
};

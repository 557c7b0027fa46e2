import { quat, Transform, vec3, Velocity } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import { Falcon, type Swarm } from '../contract.ts';
import { ribAt, ribbonCount, Ribbons } from './ribbon-system.ts';

const speed = 44;
/** Slow enough that it overshoots, and has to wheel round for the next pass. */
const agility = 1.1;
const secondsPerRibbon = 7;

/** Dives at the middle of each ribbon in turn. The birds scatter from it. */
export const falconSystem: SystemDef<Swarm> = {
  name: 'swarm.falcon',
  run(world, delta) {
    const { ribs } = world.resource(Ribbons);
    const at = ribAt(Math.floor(world.time.elapsed / secondsPerRibbon) % ribbonCount, 0.4);
    for (const e of world.query(Falcon)) {
      const chase = vec3.create(ribs[at], ribs[at + 1], ribs[at + 2]);
      vec3.scale(chase, vec3.normalize(chase, vec3.subtract(chase, chase, world.get(e, Transform))), speed);
      const velocity = world.get(e, Velocity);
      vec3.scale(velocity, vec3.normalize(velocity, vec3.lerp(velocity, velocity, chase, agility * delta)), speed);
      const { x: qx, y: qy, z: qz, w: qw } = quat.fromDirection(quat.create(), velocity);
      world.set(e, Velocity, velocity);
      world.set(e, Transform, { qx, qy, qz, qw });
    }
  },
};

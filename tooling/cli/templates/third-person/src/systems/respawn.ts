import { Character, RigidBody } from 'triptych-engine/physics';
import { Transform } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import { Respawn, type Cove } from '../contract.ts';

/** Whatever sinks below this height has fallen out of the level. */
const FALL_LIMIT = -4;

export const respawn: SystemDef<Cove> = {
  name: 'respawn',
  run(world) {
    const { y } = world.columns(Transform);
    for (const entity of world.query(Respawn)) {
      if (y[entity] > FALL_LIMIT) continue;
      world.teleport(entity, world.get(entity, Respawn));
      if (world.has(entity, Character)) world.set(entity, Character, { velocity: [0, 0, 0] });
      else world.set(entity, RigidBody, { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
    }
  },
};

import { defineComponent, Mesh, portable, Tint, Transform, Trigger } from 'triptych-engine/shared';
import type { SystemDef, TriggerBehaviour, World } from 'triptych-engine/sim';
import { Gem, Round, type GemRush } from './contract.ts';

const Patrol = defineComponent('Patrol', { radius: 'f32', speed: 'f32' });

export function spawnBee(world: World<GemRush>, radius: number, speed: number): void {
  world.spawn(
    Patrol({ radius, speed }),
    Transform({ z: radius, y: 0.7 }),
    Trigger({ id: 'sting', shape: 'cylinder', radius: 0.8 }),
    Mesh({ geometry: 'icosahedron' }),
    Tint(0x40304a),
  );
}

export const patrol: SystemDef<GemRush> = {
  name: 'patrol',
  run(world) {
    const { x, z } = world.columns(Transform);
    const { radius, speed } = world.columns(Patrol);
    for (const bee of world.query(Patrol)) {
      x[bee] = portable.sin(world.time.elapsed * speed[bee]) * radius[bee];
      z[bee] = portable.cos(world.time.elapsed * speed[bee]) * radius[bee];
    }
  },
};

export const sting: TriggerBehaviour<GemRush> = {
  onEnter(player, _bee, world) {
    world.teleport(player, { x: 0, z: 0 });
    if (world.query(Gem).length > 0) world.resource(Round).seconds += 2;
  },
};

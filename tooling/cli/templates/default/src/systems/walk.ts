import { damp, portable, Transform, Velocity } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import type { GemRush } from '../contract.ts';
import { MEADOW_RADIUS } from '../island.ts';

const SPEED = 7;
/** How quickly the player answers the controls. Less is like ice. */
const GRIP = 9;

export const walk: SystemDef<GemRush> = {
  name: 'walk',
  run(world, delta) {
    const player = world.find('player')!;
    const move = world.input.vector('move');
    const { x: vx, z: vz } = world.columns(Velocity);
    vx[player] = damp(vx[player], move.x * SPEED, GRIP, delta);
    vz[player] = damp(vz[player], -move.y * SPEED, GRIP, delta);
    // Forward is -Z.
    if (move.x !== 0 || move.y !== 0) world.setEuler(player, 0, portable.atan2(-vx[player], -vz[player]));

    const { x, z } = world.columns(Transform);
    const overshoot = Math.max(1, portable.hypot(x[player], z[player]) / MEADOW_RADIUS);
    x[player] /= overshoot;
    z[player] /= overshoot;
  },
};

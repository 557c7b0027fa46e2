import { damp, OrbitCamera } from 'triptych-engine/shared';
import type { SystemFn } from 'triptych-engine/sim';
import { Swing } from '../contract.ts';

const fullTurn = 2 * Math.PI;

export const swing: SystemFn = (world, delta) => {
  const { yaw } = world.columns(OrbitCamera);
  const wanted = world.columns(Swing).yaw;
  for (const e of world.query(OrbitCamera, Swing)) {
    // The player may have dragged the camera round any number of times.
    const nearest = wanted[e] + fullTurn * Math.round((yaw[e] - wanted[e]) / fullTurn);
    yaw[e] = damp(yaw[e], nearest, 7, delta);
    if (Math.abs(yaw[e] - nearest) < 0.002) world.remove(e, Swing);
  }
};

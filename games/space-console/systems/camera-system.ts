import { damp, OrbitCamera } from 'triptych-engine/shared';
import type { SystemFn } from 'triptych-engine/sim';
import { Orders } from '../contract.ts';

export const cameraSystem: SystemFn = (world, delta) => {
  const wanted = world.resource(Orders).distance;
  const { distance, minDistance, maxDistance } = world.columns(OrbitCamera);
  for (const e of world.query(OrbitCamera)) {
    // A new scene starts where the last one was.
    const next = world.time.tick === 1 ? wanted : damp(distance[e], wanted, 5, delta);
    // The distance has one owner, so the limits leave the player's wheel no room.
    distance[e] = minDistance[e] = maxDistance[e] = next;
  }
};

import { OrbitCamera } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import type { Swarm } from '../contract.ts';
import { Rib, Ribbons } from './ribbon-system.ts';

/** Enough to keep the flock in a narrow picture, and little enough that it still sweeps across it. */
const follow = 0.7;

/** Moves the point that the camera circles toward the middle of the flock. */
export const cameraSystem: SystemDef<Swarm> = {
  name: 'swarm.camera',
  run(world) {
    const { ribs } = world.resource(Ribbons);
    const { center } = world.columns(OrbitCamera);
    const [camera] = world.query(OrbitCamera);
    for (const axis of [0, 2]) {
      let sum = 0;
      for (let at = Rib.center + axis; at < ribs.length; at += Rib.length) sum += ribs[at];
      center[camera * 3 + axis] = (follow * sum * Rib.length) / ribs.length;
    }
  },
};

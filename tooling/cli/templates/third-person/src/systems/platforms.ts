import { clamp, lerp, portable, Transform } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import { Platform, type Cove } from '../contract.ts';

/** The seconds that it takes to go there and back. */
const ROUND_TRIP = 9;

/** A kinematic body follows its `Transform`, and carries what stands on it. */
export const movePlatforms: SystemDef<Cove> = {
  name: 'movePlatforms',
  run(world) {
    // The wave's peaks are cut off, so that a platform waits at each end.
    const along = clamp(0.5 - 0.6 * portable.cos((world.time.elapsed / ROUND_TRIP) * 2 * Math.PI), 0, 1);
    for (const platform of world.query(Platform)) {
      const { from, to } = world.get(platform, Platform);
      const [x, y, z] = from.map((start, axis) => lerp(start, to[axis], along));
      world.set(platform, Transform, { x, y, z });
    }
  },
};

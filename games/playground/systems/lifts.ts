import { lerp, Transform } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import { shuttle } from '../../common/shuttle.ts';
import { Lift, type Playground } from '../contract.ts';

/** Seconds for a round trip. */
const period = 8;

/** A kinematic body follows its `Transform`, and carries what stands on it. */
export const lifts: SystemDef<Playground> = {
  name: 'playground.lifts',
  run(world) {
    const share = shuttle(world.time.elapsed, period);
    const { low, high } = world.columns(Lift);
    for (const lift of world.query(Lift)) world.set(lift, Transform, { y: lerp(low[lift], high[lift], share) });
  },
};

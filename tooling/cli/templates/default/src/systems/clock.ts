import type { SystemDef } from 'triptych-engine/sim';
import { Gem, Round, type GemRush } from '../contract.ts';

/** Runs from the first step to the last gem. */
export const clock: SystemDef<GemRush> = {
  name: 'clock',
  run(world, delta) {
    const round = world.resource(Round);
    const { x, y } = world.input.vector('move');
    round.started ||= x !== 0 || y !== 0;
    if (round.started && world.query(Gem).length > 0) round.seconds += delta;
  },
};

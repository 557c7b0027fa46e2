import type { TriggerBehaviour } from 'triptych-engine/sim';
import { Gem, Round, type GemRush } from '../contract.ts';

// #region trigger
export const gem: TriggerBehaviour<GemRush> = {
  action(_player, gem, world) {
    world.despawn(gem);
    if (world.query(Gem).length === 0) world.dispatch('gems.finish', world.resource(Round).seconds);
  },
};
// #endregion trigger

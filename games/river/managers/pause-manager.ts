import type { ManagerDef } from 'triptych-engine';
import type { RiverContract } from '../contract.ts';

export const pauseManager: ManagerDef<RiverContract> = {
  name: 'river.PauseManager',
  actions: {
    // A push waits for the load in flight, and that may be of another game in the hub.
    'river.pause': ({ engine: { scenes } }) => !scenes.isLoading && scenes.push('river/pause', { pause: true }),
  },
};

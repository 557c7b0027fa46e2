import type { ProjectionDef } from 'triptych-engine';
import { Progress } from './contract.ts';
import type { RiverState, RiverStore } from './store.ts';

export const progressProjection = (store: RiverStore): ProjectionDef<RiverState> => ({
  name: 'river.progress',
  store,
  sync: ({ unlocked, lotuses }, world) => world.setResource(Progress, { unlocked, lotuses }),
});

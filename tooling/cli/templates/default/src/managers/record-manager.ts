import type { ManagerDef } from 'triptych-engine';
import type { GemRush } from '../contract.ts';
import { records } from '../store.ts';

// #region manager
export const recordManager: ManagerDef<GemRush> = {
  name: 'RecordManager',
  scope: 'game',
  actions: {
    'gems.finish'({ payload: seconds }) {
      const best = records.getState().best ?? Infinity;
      records.setState({ best: Math.min(best, seconds), beaten: seconds < best });
    },
  },
};
// #endregion manager

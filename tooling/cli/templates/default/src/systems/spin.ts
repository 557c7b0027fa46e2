import type { SystemDef } from 'triptych-engine/sim';
import { Spin, type GemRush } from '../contract.ts';

// #region system
export const spin: SystemDef<GemRush> = {
  name: 'spin',
  run(world) {
    const { speed } = world.columns(Spin);
    for (const e of world.query(Spin)) world.setEuler(e, 0, world.time.elapsed * speed[e]);
  },
};
// #endregion system

import { Transform } from 'triptych-engine/shared';
import type { SystemFn } from 'triptych-engine/sim';
import { Drive, Flame, Stripes } from '../contract.ts';

export const flameSystem: SystemFn = (world) => {
  const thrust = world.columns(Drive).thrust[world.find('ship')!];
  const { sz } = world.columns(Transform);
  const { length } = world.columns(Flame);
  const { glow } = world.columns(Stripes);
  for (const e of world.query(Transform, Flame, Stripes)) {
    const flicker = 0.94 + world.random() * 0.12;
    sz[e] = length[e] * (0.12 + thrust) * flicker;
    glow[e] = (0.4 + thrust * 0.6) * flicker;
  }
};

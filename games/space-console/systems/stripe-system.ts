import type { SystemFn } from 'triptych-engine/sim';
import { Drive, Flow } from '../contract.ts';

export const stripeSystem: SystemFn = (world, delta) => {
  const thrust = world.columns(Drive).thrust[world.find('ship')!];
  world.resource(Flow).stripeTime += (0.3 + thrust * 1.7) * delta;
};

import { defineSim } from 'triptych-engine/sim';
import type { HubContract } from './contract.ts';
import { geometries, materials } from './looks.ts';
import { lightStage } from './scene.ts';
import { sway } from './systems/sway.ts';

export const sim = defineSim<HubContract>({
  id: 'hub',
  geometries,
  materials,
  systems: [{ name: 'hub.sway', run: sway }],
  scenes: { 'hub/home': lightStage },
});

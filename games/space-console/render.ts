import { defineRender } from 'triptych-engine/render';
import type { SpaceConsole } from './contract.ts';
import { matcap } from './shaders/matcap.ts';
import { planet } from './shaders/planet.ts';
import { stripes } from './shaders/stripes.ts';
import { addStars } from './stars.ts';

// #region manifest
export const render = defineRender<SpaceConsole>({
  id: 'space-console',
  shaders: { 'space-console.stripes': stripes, 'space-console.matcap': matcap, 'space-console.planet': planet },
  scenes: { 'space-console/station': addStars },
});
// #endregion manifest

import { defineSim } from 'triptych-engine/sim';
import type { SpaceConsole } from './contract.ts';
import { geometries, materials } from './looks.ts';
import { spawnStation } from './scenes/station.ts';
import { spawnWarp } from './scenes/warp.ts';
import { cameraSystem } from './systems/camera-system.ts';
import { driveSystem, readShip } from './systems/drive-system.ts';
import { escortSystem } from './systems/escort-system.ts';
import { flameSystem } from './systems/flame-system.ts';
import { shakeSystem } from './systems/shake-system.ts';
import { stripeSystem } from './systems/stripe-system.ts';

export const sim = defineSim<SpaceConsole>({
  id: 'space-console',
  geometries,
  materials,
  systems: [
    driveSystem,
    { name: 'space-console.camera', run: cameraSystem },
    { name: 'space-console.shake', run: shakeSystem },
    { name: 'space-console.flame', run: flameSystem },
    { name: 'space-console.stripes', run: stripeSystem },
    { name: 'space-console.escort', run: escortSystem },
  ],
  scenes: { 'space-console/station': spawnStation, 'space-console/warp': spawnWarp },
  readSources: { 'space-console.ship': readShip },
});

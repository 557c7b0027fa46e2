import { defineSim } from 'triptych-engine/sim';
import { Gem, Round, type GemRush } from './contract.ts';
import { spawnIsland } from './island.ts';
import { geometries, materials } from './looks.ts';
import { clock } from './systems/clock.ts';
import { spin } from './systems/spin.ts';
import { walk } from './systems/walk.ts';
import { gem } from './triggers/gem.ts';

/** The half of the game that runs in the sim worker. */
export const sim = defineSim<GemRush>({
  id: 'gems',
  geometries,
  materials,
  scenes: { 'gems/island': spawnIsland },
  systems: [walk, spin, clock],
  triggers: { gem },
  readSources: {
    gemsLeft: (world) => world.query(Gem).length,
    seconds: (world) => world.resource(Round).seconds,
  },
});

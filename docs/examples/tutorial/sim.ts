import { defineSim } from 'triptych-engine/sim';
import { patrol, spawnBee, sting } from './bee.ts';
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
  scenes: {
    'gems/island'(world) {
      spawnIsland(world);
      spawnBee(world, 4, -1.2);
      spawnBee(world, 6.5, -0.8);
    },
  },
  systems: [walk, spin, clock, patrol],
  triggers: { gem, sting },
  readSources: {
    gemsLeft: (world) => world.query(Gem).length,
    seconds: (world) => world.resource(Round).seconds,
  },
});

import { defineSim } from 'triptych-engine/sim';
import { Progress, type Beads } from './contract.ts';
import { orb, ring } from './looks.ts';
import { rulesOf } from './rules/games.ts';
import { spawnField } from './scene.ts';
import { playSystem } from './systems/play-system.ts';

export const sim = defineSim<Beads>({
  id: 'beads',
  geometries: {
    bead: { type: 'icosahedron', radius: 1 },
    orb: { type: 'sphere', radius: orb.radius, segments: orb.segments },
    ring: { type: 'torus', radius: ring.radius, tube: ring.tube, segments: ring.segments },
  },
  materials: { orb: { type: 'unlit', color: orb.color }, ring: { type: 'unlit', color: ring.color } },
  systems: [playSystem('tide'), playSystem('comet')],
  scenes: {
    'beads/tide': (world, { count }) => spawnField(world, rulesOf.tide, count),
    'beads/comet': (world, { count }) => spawnField(world, rulesOf.comet, count),
  },
  readSources: { score: (world) => world.resource(Progress).score },
});

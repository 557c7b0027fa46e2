import { navmesh } from 'triptych-engine/navmesh/sim';
import { particles } from 'triptych-engine/particles/sim';
import { physics } from 'triptych-engine/physics/sim';
import { defineSim } from 'triptych-engine/sim';
import type { Outpost } from './contract.ts';
import { effects } from './effects.ts';
import { materials, models } from './looks.ts';
import { geometries } from './scene/minimap.ts';
import { spawnSiege, spawnTitle } from './scene/scenes.ts';
import { readStatus } from './status.ts';
import { fuses } from './systems/blasts.ts';
import { beacon, debris, gate, lifts } from './systems/fort.ts';
import { footsteps, hero } from './systems/hero.ts';
import { corpses, horde } from './systems/horde.ts';
import { waveSystem } from './systems/waves.ts';
import { weapon } from './systems/weapon.ts';

export const sim = defineSim<Outpost>({
  id: 'outpost',
  plugins: [physics, navmesh, particles.with(effects)],
  geometries,
  materials,
  models,
  scenes: { 'outpost/title': spawnTitle, 'outpost/siege': spawnSiege },
  systems: [hero, waveSystem, horde, corpses, fuses, gate, beacon, debris, lifts, weapon],
  clipEvents: { hero: footsteps },
  readSources: { 'outpost.status': { scenes: ['outpost/siege'], read: readStatus } },
});

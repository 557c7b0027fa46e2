import type { Entity } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { Brute, Enemy, Health, Siege, waves, Weapon, type Outpost, type Status } from './contract.ts';
import { blastInterval } from './systems/weapon.ts';

/** What the HUD shows. */
export function readStatus(world: World<Outpost>): Status {
  const { wave, countdown, unspawned } = world.resource(Siege);
  const { left, full } = world.columns(Health);
  const health = (entity?: Entity): number => (entity ? Math.max(0, left[entity] / full[entity]) : 0);
  return {
    wave: wave + 1,
    waves: waves.length,
    countdown: Math.max(0, Math.ceil(countdown)),
    enemies: world.query(Enemy).length + unspawned,
    hero: health(world.find('hero')),
    gate: health(world.find('Gate')),
    beacon: health(world.find('Beacon')),
    charge: 1 - world.resource(Weapon).blast / blastInterval,
    brutes: world.query(Brute).map((brute) => ({ ref: world.ref(brute), health: health(brute) })),
  };
}

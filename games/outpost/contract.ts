import { defineComponent, defineResource, type Contract, type EntityRef } from 'triptych-engine/shared';
import type { MenuState, Quality, Settings } from './store.ts';

/** How many enemies each wave brings. */
export const waves = [30, 90, 250, 500, 1000, 2000];

export const Health = defineComponent('outpost.Health', { left: 'f32', full: 'f32' });

/** `prefers` is what it goes for while the hero is not near. `bite` is its damage in a second. */
export const Enemy = defineComponent('outpost.Enemy', { prefers: ['beacon', 'gate', 'hero'], bite: 'f32' });

/** An enemy that is large enough for a health bar. */
export const Brute = defineComponent('outpost.Brute', {}, { published: true });

/** A dead enemy, which is despawned after so many seconds. */
export const Corpse = defineComponent('outpost.Corpse', { seconds: 'f32' });

/** A crate, a keg, a stone of a wall or a fallen beam. */
export const Debris = defineComponent('outpost.Debris');

/** A timber of the gate, while that stands. */
export const Beam = defineComponent('outpost.Beam');

export const Keg = defineComponent('outpost.Keg');

/** A keg that explodes after so many seconds. */
export const Fuse = defineComponent('outpost.Fuse', { seconds: 'f32' });

export const Lift = defineComponent('outpost.Lift', { low: 'f32', high: 'f32' });

export const SpawnPoint = defineComponent('outpost.SpawnPoint');

/** The seconds until the hero's weapon can fire again, until it can blast again, and until it is lowered. */
export const Weapon = defineResource('outpost.Weapon', { shot: 0, blast: 0, raised: 0 });

/** `wave` counts from 0. It starts when `countdown` runs out, and `unspawned` of its enemies are then still to come. */
export const Siege = defineResource('outpost.Siege', { wave: 0, countdown: 0, unspawned: 0, kills: 0 });

export interface Result {
  won: boolean;
  headline: string;
  wave: number;
  kills: number;
  seconds: number;
}

/** Health and charge are shares, from 0 to 1. */
export interface Status {
  wave: number;
  waves: number;
  countdown: number;
  enemies: number;
  hero: number;
  gate: number;
  beacon: number;
  charge: number;
  brutes: { ref: EntityRef; health: number }[];
}

export type Outpost = Contract<{
  scenes: { 'outpost/title': void; 'outpost/siege': { wave?: number } | undefined; 'outpost/pause': void };
  modes: { fighting: void; ended: Result; paused: void };
  inputs: 'move' | 'look' | 'jump' | 'fire' | 'blast' | 'rewind' | 'save' | 'pause';
  actions: {
    'outpost.start'(wave?: number): boolean;
    'outpost.pause'(): void;
    'outpost.quit'(): boolean;
    'outpost.save'(): void;
    'outpost.continue'(): void;
    'outpost.watch'(): void;
    'outpost.step'(): void;
    'outpost.setQuality'(quality: Quality): void;
  };
  readSources: { 'outpost.status': Status; menu: MenuState; settings: Settings };
}>;

import { defineComponent, defineResource, type Contract } from 'triptych-engine/shared';

/** The player's character. Its `heading` is in radians from +Z, the way that a glTF model faces. */
export const Hero = defineComponent('Hero', { heading: 'f32' });
/** Something to collect. */
export const Coin = defineComponent('Coin', {});
/** Goes to and fro between two places. */
export const Platform = defineComponent('Platform', { from: 'vec3', to: 'vec3' });
/** Where an entity comes back after a fall. */
export const Respawn = defineComponent('Respawn', { x: 'f32', y: 'f32', z: 'f32' });
/** Each load of the level has a new world, and so a new score. */
export const Score = defineResource('Score', { found: 0, total: 0 });

/** The names that both threads use. A wrong name or payload is a compile error. */
export type Cove = Contract<{
  scenes: { 'cove/level': void; 'cove/menu': void };
  actions: { 'cove.pause'(): void };
  readSources: { coins: { found: number; total: number }; won: boolean };
  modes: { play: void; menu: void };
  inputs: 'move' | 'look' | 'jump' | 'pause' | 'resume';
}>;

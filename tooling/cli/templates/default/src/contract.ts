import { defineComponent, defineResource, type Contract } from 'triptych-engine/shared';

/** Something to collect. */
export const Gem = defineComponent('Gem', {});
/** Turns an entity, in radians a second. */
export const Spin = defineComponent('Spin', { speed: 'f32' });
/** This attempt. Each load of the scene has a new world, and so a new round. */
export const Round = defineResource('Round', { started: false, seconds: 0 });

// #region contract
/** The names that both threads use. A wrong name or payload is a compile error. */
export type GemRush = Contract<{
  scenes: { 'gems/island': void };
  actions: { 'gems.finish'(seconds: number): void };
  readSources: { gemsLeft: number; seconds: number };
  modes: { play: void };
  inputs: 'move' | 'restart';
}>;
// #endregion contract

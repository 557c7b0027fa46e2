import { defineComponent, defineResource, type Contract } from 'triptych-engine/shared';

// #region components
export const Drift = defineComponent('Drift', { speed: 'f32' }, { defaults: { speed: 1 }, published: true });
export const Gate = defineResource('Gate', { open: false });
// #endregion components

// #region contract
export type Demo = Contract<{
  scenes: { 'demo/title': void; 'demo/level': { buoys: number }; 'demo/menu': void };
  actions: {
    'demo.halt'(): number;
    'demo.startRace'(race: { course: string }): void;
    'demo.buy'(item: string): boolean;
  };
  readSources: { drifting: number; coins: number; raceTime: number };
  modes: { explore: void; racing: { course: string; onComplete?: (won: boolean) => void } };
  inputs: 'move' | 'steer' | 'boost' | 'menu';
}>;
// #endregion contract

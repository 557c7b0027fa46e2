import { defineComponent, defineResource, type Contract } from 'triptych-engine/shared';
import type { GameName } from './rules/games.ts';
import { newRound } from './rules/rules.ts';

export type Beads = Contract<{
  scenes: { [Name in GameName as `beads/${Name}`]: { count: number } };
  modes: { steer: void };
  inputs: 'move';
  readSources: { score: number };
}>;

export const maxCount = 20_000;

export const Bead = defineComponent('beads.Bead');
export const Progress = defineResource('beads.Progress', newRound());

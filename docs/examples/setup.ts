import { defineGame, type Game, type SceneDef } from 'triptych-engine';
import type { Demo } from './contract.ts';
import hud from './hud.html?raw';
import { raceManager, shopManager } from './managers.ts';
import { explore, racing } from './modes.ts';
import { gate, progress, shelf } from './progress.ts';
import rebinding from './rebinding.html?raw';

// #region scene
const level: SceneDef<Demo> = {
  id: 'demo/level',
  ui: hud,
  defaultMode: 'explore',
  transition: { type: 'iris', duration: 0.5 },
  setup(ctx) {
    if (ctx.params.buoys === 0) ctx.redirect('demo/title');
  },
};
// #endregion scene

// #region manifest
export const game: Game<Demo> = defineGame({
  id: 'demo',
  scenes: [{ id: 'demo/title' }, level, { id: 'demo/menu', ui: rebinding }],
  modes: [explore, racing],
  managers: [raceManager, shopManager],
  stores: { progress },
  projections: [gate, shelf],
});
// #endregion manifest

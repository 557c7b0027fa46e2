import { defineGame, type Game } from 'triptych-engine';
import type { GemRush } from './contract.ts';
import { recordManager } from './managers/record-manager.ts';
import { records } from './store.ts';
import hud from './ui/hud.html?raw';

/** The half of the game that runs on the page. */
export const game: Game<GemRush> = defineGame({
  id: 'gems',
  scenes: [{ id: 'gems/island', ui: hud, defaultMode: 'play', transition: { type: 'iris', duration: 0.6 } }],
  modes: [
    {
      id: 'play',
      inputMap: {
        move: [
          { keyboard: ['W', 'A', 'S', 'D'], gamepad: 'leftStick', touch: 'stick' },
          { keyboard: ['Up', 'Left', 'Down', 'Right'], gamepad: 'dpad' },
        ],
        restart: { keyboard: 'R', gamepad: 'start', action: 'engine.loadScene', payload: 'gems/island' },
      },
    },
  ],
  managers: [recordManager],
  stores: { records },
});

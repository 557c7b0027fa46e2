import { defineGame, type Game } from 'triptych-engine';
import type { Cove } from './contract.ts';
import { pauseManager } from './managers/pause-manager.ts';
import hud from './ui/hud.html?raw';
import menu from './ui/menu.html?raw';

/** The half of the game that runs on the page. */
export const game: Game<Cove> = defineGame({
  id: 'cove',
  scenes: [
    // The files are in public/.
    { id: 'cove/level', assets: { level: 'level.glb', hero: 'hero.glb' }, ui: hud, defaultMode: 'play' },
    { id: 'cove/menu', ui: menu, defaultMode: 'menu' },
  ],
  modes: [
    {
      id: 'play',
      pointerLock: true,
      inputMap: {
        move: [
          { keyboard: ['W', 'A', 'S', 'D'], gamepad: 'leftStick', touch: 'stick' },
          { keyboard: ['Up', 'Left', 'Down', 'Right'], gamepad: 'dpad' },
        ],
        look: { pointer: 'delta', gamepad: 'rightStick' },
        jump: { keyboard: 'Space', gamepad: 'a', touch: 'button', label: 'Jump' },
        pause: { keyboard: 'Escape', gamepad: 'start', action: 'cove.pause' },
      },
    },
    // The controls that pause also resume. The engine moves the focus among the menu's buttons by itself.
    { id: 'menu', inputMap: { resume: { sameAs: { mode: 'play', input: 'pause' }, action: 'engine.navigateBack' } } },
  ],
  managers: [pauseManager],
});

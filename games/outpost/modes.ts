import type { InputMap, ModeDef } from 'triptych-engine';
import type { Outpost } from './contract.ts';
import ending from './ui/ending.html?raw';
import hud from './ui/hud.html?raw';

const rewind: InputMap<Outpost>['rewind'] = {
  keyboard: 'R',
  gamepad: 'leftBumper',
  touch: 'button',
  label: 'Rewind',
  action: 'engine.startRewind',
  releaseAction: 'engine.stopRewind',
};

export const modes: ModeDef<Outpost>[] = [
  {
    id: 'fighting',
    systems: ['outpost.hero', 'outpost.weapon', 'outpost.waves'],
    pointerLock: true,
    inputMap: {
      move: { keyboard: ['W', 'A', 'S', 'D'], gamepad: 'leftStick', touch: 'stick' },
      look: { pointer: 'delta', gamepad: 'rightStick' },
      // A finger presses `primary` too, so one thumb both aims and fires.
      fire: { pointer: 'primary', gamepad: 'rightTrigger' },
      blast: [{ pointer: 'secondary', gamepad: 'leftTrigger', touch: 'button', label: 'Blast' }, { keyboard: 'E' }],
      jump: { keyboard: 'Space', gamepad: 'a', touch: 'button', label: 'Jump' },
      rewind,
      save: { keyboard: 'K', gamepad: 'select', action: 'outpost.save' },
      pause: { keyboard: 'Escape', gamepad: 'start', action: 'outpost.pause' },
    },
    ui: hud,
  },
  {
    id: 'ended',
    inputMap: { rewind },
    ui: ending,
    onEnter: ({ won }, { engine }) => void engine.audio.play(won ? 'win' : 'lose'),
  },
  { id: 'paused', inputMap: { pause: { gamepad: 'start', action: 'engine.navigateBack' } } },
];

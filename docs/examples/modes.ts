import type { ModeDef } from 'triptych-engine';
import type { Demo } from './contract.ts';

// #region input-map
export const explore: ModeDef<Demo> = {
  id: 'explore',
  systems: ['walk'],
  inputMap: {
    move: [
      { keyboard: ['W', 'A', 'S', 'D'], gamepad: 'leftStick', touch: 'stick' },
      { keyboard: ['Up', 'Left', 'Down', 'Right'], gamepad: 'dpad' },
    ],
    menu: { keyboard: 'Escape', action: 'engine.pushScene', payload: { id: 'demo/menu', pause: true } },
  },
};
// #endregion input-map

// #region mode
export const racing: ModeDef<Demo> = {
  id: 'racing',
  systems: ['race'],
  inputMap: {
    steer: { keyboard: ['A', 'D'], gamepad: 'leftStick', tilt: true },
    boost: { keyboard: 'Space', gamepad: 'a', touch: 'button' },
  },
  ui: '<h2 data-text="Racing the {modeProps.course}"></h2>',
  onExit: ({ onComplete }, { engine }) => onComplete?.(engine.time.timeSince('race') < 30),
};
// #endregion mode

import type { GamepadStick, InputDevice } from '../../api/input.ts';

/** Right and up are positive. */
export interface Lean {
  x: number;
  y: number;
}

/** The raw state of the player's devices, before any input map. Listeners on a page write it, or a test does. */
export interface DeviceState {
  /** `KeyboardEvent.code`s. */
  readonly keys: Set<string>;
  /** From 0 to 1, by name. */
  readonly gamepadButtons: Map<string, number>;
  /** The gamepad buttons that a menu has used. The game does not see them until they have been released. */
  readonly menuButtons: Set<string>;
  /** With no dead zone taken off. */
  readonly sticks: Record<Exclude<GamepadStick, 'dpad'>, Lean>;
  readonly pointerButtons: Set<string>;
  readonly pointer: Lean;
  pointerLocked: boolean;
  readonly touchStick: Lean;
  /** By the names of their inputs. */
  readonly touchButtons: Set<string>;
  readonly tilt: Lean;
  /** What is printed on each key, as far as is known. */
  readonly layout: Map<string, string>;
  lastUsed: InputDevice;
}

const centred = (): Lean => ({ x: 0, y: 0 });

export function createDeviceState(): DeviceState {
  return {
    keys: new Set(),
    gamepadButtons: new Map(),
    menuButtons: new Set(),
    sticks: { leftStick: centred(), rightStick: centred() },
    pointerButtons: new Set(),
    pointer: centred(),
    pointerLocked: false,
    touchStick: centred(),
    touchButtons: new Set(),
    tilt: centred(),
    layout: new Map(),
    lastUsed: 'keyboard',
  };
}

import type { AnyContract, InputName } from '../../shared/contract.ts';
import type { Dispatchable } from './engine.ts';
import type { Undo } from './undo.ts';

export interface RebindOptions {
  /** Gives the slot's old control to whatever had the new one, so that no conflict is left. */
  swap?: boolean;
}

/** The player's controls, from the main thread. Systems read them through `world.input`. */
export interface Input<C extends AnyContract = AnyContract> {
  /** The kind that was used last. */
  readonly device: InputDevice;
  /** Every control of the active game's modes that can be rebound. */
  readonly bindings: readonly BindingSlot[];
  /** The id of the slot that `listen` is waiting to fill. */
  readonly listening: string | undefined;

  /**
   * What to call an input in a prompt, on the device in use: `E`, `WASD`, `Left stick`. If the current mode lacks it,
   * the first of the game's modes that has it answers.
   */
  label(name: InputName<C>): string;
  /** Puts another control in a slot. Returns the other slots of its mode that had that control. */
  rebind(slot: string, control: string, options?: RebindOptions): BindingSlot[];
  /**
   * Rebinds a slot to what the player presses next, which the game does not see. Resolves as `rebind` returns, or to
   * `undefined` if Escape, another `listen` or a change of mode or scene comes first.
   */
  listen(slot: string, options?: RebindOptions): Promise<BindingSlot[] | undefined>;
  /** Takes the active game back to its own controls. */
  resetBindings(): void;
  /** The player's changes, for all games, as versioned JSON. */
  saveBindings(): string;
  /** Replaces the player's changes. If the text is damaged it throws, and changes nothing. */
  loadBindings(text: string): void;
  on(event: 'rebind', listener: () => void): Undo;
}

/** In the order of the standard gamepad layout's buttons. */
export const gamepadButtons = [
  ...['a', 'b', 'x', 'y', 'leftBumper', 'rightBumper', 'leftTrigger', 'rightTrigger', 'select', 'start'],
  ...['leftStickPress', 'rightStickPress', 'dpadUp', 'dpadDown', 'dpadLeft', 'dpadRight'],
] as const;

export const gamepadSticks = ['leftStick', 'rightStick', 'dpad'] as const;

export type GamepadButton = (typeof gamepadButtons)[number];

export type GamepadStick = (typeof gamepadSticks)[number];

export type RebindableDevice = 'keyboard' | 'gamepad';

export type InputDevice = 'keyboard' | 'gamepad' | 'touch';

/** One is a button; two are an axis (negative, positive); four are a vector (up, left, down, right). */
type Controls<Name> = Name | readonly Name[];

export interface InputBinding<C extends AnyContract = AnyContract> {
  /** Keys by physical position: `'W'` and `'KeyW'` are the same, and are the key marked Z on a French keyboard. */
  keyboard?: Controls<string>;
  gamepad?: Controls<GamepadButton> | GamepadStick;
  /**
   * A button on the canvas, which a finger also presses if `primary`; or the pointer's `position`, from -1 to 1; or its
   * `delta`: the pixels that it moved since the last tick, while it was locked or dragged.
   */
  pointer?: 'primary' | 'secondary' | 'middle' | 'position' | 'delta';
  /** Puts a control on the screen of a touch device. */
  touch?: 'stick' | 'button';
  /** Leaning the device, as a stick. */
  tilt?: boolean;
  /**
   * Takes the keys and gamepad controls that an input of an earlier mode has, as the player has rebound them. They are
   * rebound only there.
   */
  sameAs?: { mode: string; input: InputName<C> };
  /** Dispatched on main at each press, in place of an input for Systems. While paused, it runs if `whilePaused`. */
  action?: keyof Dispatchable<C> & string;
  payload?: unknown;
  /** Dispatched once when the control that dispatched `action` is let go, also if the mode has changed since. */
  releaseAction?: keyof Dispatchable<C> & string;
  /** What players see it called, on a touch button or a rebinding screen. */
  label?: string;
}

/** Binds each input to controls, or to a list of alternatives, of which the one pushed furthest counts. */
export type InputMap<C extends AnyContract = AnyContract> = {
  readonly [Name in InputName<C>]?: InputBinding<C> | readonly InputBinding<C>[];
};

/** Where one control sits in a game's input maps. */
export interface SlotAddress {
  game: string;
  mode: string;
  input: string;
  /** Which of the input's list of bindings, from 0. */
  alternative: number;
  device: RebindableDevice;
  /** Which of the binding's one, two or four controls, from 0. */
  part: number;
}

/** One key or gamepad control that a player can change: a row of a rebinding screen. */
export interface BindingSlot extends SlotAddress {
  /** Names it in a call or a payload. */
  id: string;
  /** What it does, for players: "Move up". */
  title: string;
  control: string;
  /** The control, for players: "W". */
  label: string;
  isDefault: boolean;
  /** The ids of the other slots of its mode that have the same control. */
  conflicts: string[];
}

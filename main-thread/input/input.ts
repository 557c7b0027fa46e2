import type { AnyContract, InputName } from '../../shared/contract.ts';
import type { Undo } from '../support/undo.ts';
import type { InputDevice } from './device-state.ts';
import type { BindingSlot } from './rebinding.ts';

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

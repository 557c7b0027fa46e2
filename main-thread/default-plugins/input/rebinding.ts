import { fail } from '../../../shared/errors/triptych-error.ts';
import type { BindingSlot, RebindableDevice } from '../../api/input.ts';
import type { ModeDef } from '../../api/modes.ts';
import { isStick, labelOf, overlap, toControl, toWords } from './controls.ts';
import { alternativesOf, controlsOf, rebindableDevices } from './input-map.ts';
import type { ActiveBinding, ActiveInput } from './read-input.ts';
import { keyOf, type Override } from './saved-bindings.ts';

/** The player's changes to the games' input maps. Those for modes that no game has now are kept all the same. */
export class Rebinding {
  #overrides = new Map<string, Override>();

  get overrides(): Override[] {
    return [...this.#overrides.values()];
  }

  set overrides(overrides: readonly Override[]) {
    this.#overrides = new Map(overrides.map((override) => [keyOf(override), override]));
  }

  /** A mode's inputs, with the player's controls in place, and with those that `sameAs` takes from the game's `modes`. */
  inputsOf(game: string, mode: ModeDef, modes: readonly ModeDef[]): ActiveInput[] {
    const withShared = (binding: ActiveBinding): ActiveBinding[] => {
      const { sameAs, action, payload, releaseAction } = binding;
      const at = modes.findIndex(({ id }) => id === sameAs?.mode);
      const inputs = at < 0 ? [] : this.inputsOf(game, modes[at], modes.slice(0, at));
      const shared = inputs.find(({ name }) => name === sameAs?.input)?.bindings ?? [];
      return [
        binding,
        ...shared.map(({ keyboard, gamepad }) => ({ keyboard, gamepad, action, payload, releaseAction })),
      ];
    };
    return this.#ownInputsOf(game, mode).map(({ name, bindings }) => ({
      name,
      bindings: bindings.flatMap(withShared),
    }));
  }

  #ownInputsOf(game: string, { id: mode, inputMap = {} }: ModeDef): ActiveInput[] {
    return Object.entries(inputMap).map(([input, bindings]) => ({
      name: input,
      bindings: alternativesOf(bindings).map((binding, alternative) => {
        const controls = (device: RebindableDevice): string[] =>
          controlsOf(binding, device).map((given, part) => {
            const chosen = this.#overrides.get(keyOf({ game, mode, input, alternative, device, part }))?.control;
            // A later release of the game may have made a button into a stick.
            return chosen !== undefined && isStick(chosen) === isStick(given) ? chosen : given;
          });
        return { ...binding, keyboard: controls('keyboard'), gamepad: controls('gamepad') };
      }),
    }));
  }

  slotsOf(game: string, mode: ModeDef, layout: ReadonlyMap<string, string>): BindingSlot[] {
    const slots = this.#ownInputsOf(game, mode).flatMap(({ name: input, bindings }) =>
      bindings.flatMap((binding, alternative) =>
        rebindableDevices.flatMap((device) =>
          binding[device].map((control, part, { length }): BindingSlot => {
            const defaults = controlsOf(alternativesOf(mode.inputMap![input])[alternative], device);
            return {
              game,
              mode: mode.id,
              input,
              alternative,
              device,
              part,
              control,
              conflicts: [],
              id: [mode.id, input, alternative, device, part].join('/'),
              title: (bindings.find(({ label }) => label)?.label ?? toWords(input)) + partNames[length][part],
              label: labelOf(control, layout),
              isDefault: control === defaults[part],
            };
          }),
        ),
      ),
    );
    for (const slot of slots) {
      const clashes = slots.filter(
        ({ device, control }) => device === slot.device && overlap(device, control, slot.control),
      );
      slot.conflicts = clashes.filter((other) => other !== slot).map(({ id }) => id);
    }
    return slots;
  }

  rebind(slot: BindingSlot, name: string): void {
    const { game, mode, input, alternative, device, part } = slot;
    const control = toControl(device, name);
    if (isStick(control) !== isStick(slot.control)) {
      fail('BAD_ARGUMENT', `"${slot.title}" needs a ${isStick(slot.control) ? 'stick' : 'button'}, not ${control}.`);
    }
    this.#overrides.set(keyOf(slot), { game, mode, input, alternative, device, part, control });
  }
}

const partNames: Readonly<Record<number, string[]>> = {
  1: [''],
  2: [' left', ' right'],
  4: [' up', ' left', ' down', ' right'],
};

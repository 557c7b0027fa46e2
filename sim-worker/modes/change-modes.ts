import { packError } from '../../shared/errors/pack-error.ts';
import { blame, fail, listNames } from '../../shared/errors/triptych-error.ts';
import type { ModeChange } from '../../shared/threads/sim-protocol.ts';
import type { Plan } from '../manifest/registry.ts';
import type { WorldState } from '../world/create-world.ts';

/** Switches a world's Systems, input and `mode`, and runs the modes' sim hooks, all between the same two ticks. */
export function changeModes(state: WorldState, plan: Plan, { stack, hooks, systems, gated }: ModeChange): void {
  state.modes.stack = stack;
  state.modes.idleSystems = new Set(gated.filter((name) => !systems.includes(name)));
  if (hooks.length > 0) state.input.controls.clear();

  for (const { hook, id, props } of hooks) {
    try {
      plan.modes[id]?.[hook]?.(state.world, props);
    } catch (thrown) {
      state.send({ type: 'error', error: packError(blame(thrown, 'MODE_FAILED', { kind: 'mode', name: id }), 'sim') });
    }
    state.entities.endTurn();
  }

  const unknown = systems.find((name) => !plan.systemNames.includes(name));
  if (unknown === undefined) return;
  const known = listNames(plan.systemNames);
  fail('MODE_FAILED', `Mode "${stack.at(-1)?.id}" names System "${unknown}", which its game lacks. It has: ${known}.`);
}

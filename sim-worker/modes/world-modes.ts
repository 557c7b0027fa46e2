import type { AnyContract, ModeId, ValueArgs } from '../../shared/contract.ts';
import type { ModeEntry } from '../../shared/threads/sim-protocol.ts';
import type { TransitionOptions } from '../../shared/transitions.ts';

type ChangeOptions = [options: { transition?: TransitionOptions }];

/** Main owns the mode stack. A change asked for here is a waiting dispatch: the next tick is in the new mode. */
export interface WorldModes<C extends AnyContract = AnyContract> {
  /** The plain data in the props of a mode on the stack: the topmost with this id. */
  props<Id extends ModeId<C>>(id: Id): C['modes'][Id] | undefined;
  push<Id extends ModeId<C>>(id: Id, ...args: ValueArgs<C['modes'][Id], ChangeOptions>): void;
  replace<Id extends ModeId<C>>(id: Id, ...args: ValueArgs<C['modes'][Id], ChangeOptions>): void;
  pop(...options: Partial<ChangeOptions>): void;
}

/** A world's copy of its scene's mode stack. */
export interface ModeState {
  stack: ModeEntry[];
  /** The Systems that some mode names, and the top one does not. */
  idleSystems: Set<string>;
}

export function createWorldModes(state: ModeState, dispatch: (name: string, payload: unknown) => void): WorldModes {
  return {
    props: (id) => state.stack.findLast((mode) => mode.id === id)?.props,
    push: (id, ...[props, options]) => dispatch('engine.pushMode', { ...options, id, props }),
    replace: (id, ...[props, options]) => dispatch('engine.replaceMode', { ...options, id, props }),
    pop: (options) => dispatch('engine.popMode', options),
  };
}

import type { ActionName, AnyContract, ReadSourceName } from '../../shared/contract.ts';
import type { Actions, Owner, UIActionDef } from '../actions/actions.ts';
import type { ProjectionDef, ProjectionOptions, Projections } from '../projections/projections.ts';
import type { ReadSources } from '../read-sources/read-sources.ts';
import type { Store } from '../read-sources/store.ts';
import type { Undo } from '../support/undo.ts';
import type { Scope } from '../support/scope.ts';
import type { WorldLink } from '../world/worlds.ts';
import type { Engine, Readable } from './engine.ts';

/** The calls that the engine and a Manager's context share. Each returns its undo. */
export interface Registrar<C extends AnyContract = AnyContract> {
  registerUIAction<Name extends ActionName<C>>(name: Name, action: UIActionDef<C, Name>): Undo;
  /** The getter is called whenever the value is wanted, so it is never stale. */
  registerReadSource<Name extends ReadSourceName<C>>(
    name: Name,
    getter: (engine: Engine<C>) => C['readSources'][Name],
  ): Undo;
  registerProjection<State>(
    name: string,
    store: Store<State>,
    sync: ProjectionDef<State>['sync'],
    options?: ProjectionOptions<State>,
  ): Undo;
  /** Calls `listener` with a read source's value as soon as it exists, and on each frame in which it has changed. */
  watch<Name extends keyof Readable<C> & string>(name: Name, listener: (value: Readable<C>[Name]) => void): Undo;
}

export type CreateRegistrar = (owner: Owner, scope: Scope, reaches: (world: WorldLink) => boolean) => Registrar;

/** Makes registrars whose registrations end with a scope. */
export function createRegistrars(actions: Actions, sources: ReadSources, projections: Projections): CreateRegistrar {
  return (owner, scope, reaches) => {
    const owned = (register: () => Undo): Undo => (scope.signal.aborted ? () => {} : scope.own(register()));
    return {
      registerUIAction: (name, action) => owned(() => actions.register(name, action as UIActionDef, owner)),
      registerReadSource: (name, getter) => owned(() => sources.register(name, getter as () => unknown)),
      registerProjection: (name, store, sync, options) =>
        owned(() => projections.register({ ...options, name, store, sync }, reaches)),
      watch: (name, listener) => owned(() => sources.watch(name, listener as (value: unknown) => void)),
    };
  };
}

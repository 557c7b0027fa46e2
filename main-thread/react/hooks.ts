import { useCallback, useContext, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import type { AnyContract, PayloadOf, ResultOf, ValueArgs } from '../../shared/contract.ts';
import { codeOf, fail } from '../../shared/errors/triptych-error.ts';
import type { Dispatchable, Engine, Readable } from '../engine/engine.ts';
import { isHarmless } from '../support/pending.ts';
import { EngineContext } from './engine-context.ts';

export interface Hooks<C extends AnyContract = AnyContract> {
  useEngine(): Engine<C>;
  /** Renders again on each frame in which the value has changed. It is `undefined` until the read source exists. */
  useReadSource<Name extends keyof Readable<C> & string>(name: Name): Readable<C>[Name] | undefined;
  /** A stable function that dispatches the action, and whether a dispatch of it from here is pending. */
  useAction<Name extends keyof Dispatchable<C> & string>(
    name: Name,
  ): [
    dispatch: (...payload: ValueArgs<PayloadOf<Dispatchable<C>[Name]>>) => Promise<ResultOf<Dispatchable<C>[Name]>>,
    pending: boolean,
  ];
}

export const useEngine: Hooks['useEngine'] = () =>
  useContext(EngineContext) ?? fail('BAD_ARGUMENT', "The engine's hooks work inside <Triptych>, and in reactUI.");

export const useReadSource = ((name: string): unknown => {
  const engine = useEngine();
  // React must get one value until it is told of another, so it is given the last that `watch` saw, not a live read.
  const source = useMemo(() => {
    let value = readIfThere(engine, name);
    return {
      get: () => value,
      subscribe: (notify: () => void) =>
        engine.watch(name, (next) => {
          value = next;
          notify();
        }),
    };
  }, [engine, name]);
  return useSyncExternalStore(source.subscribe, source.get);
}) as Hooks['useReadSource'];

export const useAction = ((name: string) => {
  const engine = useEngine();
  const inFlight = useRef(0);
  const [pending, setPending] = useState(false);
  const dispatch = useCallback(
    (payload?: unknown) => {
      const settle = (): void => setPending(--inFlight.current > 0);
      const result = engine.dispatch(name, payload);
      inFlight.current++;
      setPending(true);
      // A promise of its own, so that a failure which the caller ignores is still an unhandled rejection.
      const seen = result.finally(settle);
      result.catch((error: unknown) => isHarmless(error) && seen.catch(() => {}));
      return seen;
    },
    [engine, name],
  );
  return [dispatch, pending];
}) as Hooks['useAction'];

/** The same hooks, with their names and values checked against a game's `Contract`. */
export const hooksFor = <C extends AnyContract>(): Hooks<C> => ({ useEngine, useReadSource, useAction }) as never;

function readIfThere(engine: Engine, name: string): unknown {
  try {
    return engine.read(name);
  } catch (error) {
    if (codeOf(error) === 'UNKNOWN_READ_SOURCE') return undefined;
    throw error;
  }
}

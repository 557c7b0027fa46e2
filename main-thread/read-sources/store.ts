/** What the engine needs of a store. A vanilla zustand store is one. */
export interface Store<State = unknown> {
  getState(): State;
  subscribe(listener: () => void): () => void;
  /** These two are for saves. */
  getInitialState?(): State;
  setState?(state: never, replace: true): void;
}

export const initialStateOf = (store: Store): unknown => (store.getInitialState ?? store.getState).call(store);

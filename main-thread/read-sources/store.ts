/** What the engine needs of a store. A vanilla zustand store is one. */
export interface Store<State = unknown> {
  getState(): State;
  subscribe(listener: () => void): () => void;
}

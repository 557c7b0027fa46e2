export type Undo = () => void;

/** Puts an entry in a map. The undo leaves alone any other that has taken its place since. */
export function putUndoably<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): Undo {
  map.set(key, value);
  return () => {
    if (map.get(key) === value) map.delete(key);
  };
}

import { isPlainObject } from './copy-data.ts';

/**
 * Fits a saved resource or store to the game as it is now. What the two initial values differ by is what the game's
 * author has changed: a field that is new, at any depth, takes its initial value, and a top-level one that is gone
 * is dropped. A key that the player's own play added or deleted stays so.
 */
export function upgrade<T>(saved: T, initialThen: unknown, initialNow: unknown): T {
  if (!isPlainObject(saved) || !isPlainObject(initialThen) || !isPlainObject(initialNow)) return saved;
  for (const key in initialThen) if (!Object.hasOwn(initialNow, key)) delete saved[key];
  addNewFields(saved, initialThen, initialNow);
  return saved;
}

function addNewFields(saved: unknown, then: unknown, now: unknown): void {
  if (!isPlainObject(saved) || !isPlainObject(then) || !isPlainObject(now)) return;
  for (const [key, value] of Object.entries(now)) {
    if (Object.hasOwn(saved, key)) addNewFields(saved[key], then[key], value);
    else if (!Object.hasOwn(then, key)) saved[key] = value;
  }
}

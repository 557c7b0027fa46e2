import { fail } from './triptych-error.ts';

/**
 * Copies a value that is about to cross threads. Copying at the call means that a bad value fails alone, by name,
 * instead of taking its whole batch of messages with it, and that later changes to it do not travel.
 */
export function cloneToSend<T>(value: T, what: string): T {
  try {
    return structuredClone(value);
  } catch (cause) {
    return fail('NOT_CLONEABLE', `${what} cannot cross threads. Send plain data: no functions or DOM nodes.`, cause);
  }
}

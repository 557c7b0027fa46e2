import { setImmediate as nextTask } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Runs a full collection in a later task, as a `WeakRef` holds its target until the current one ends. */
export async function collectGarbage(): Promise<void> {
  setFlagsFromString('--expose-gc');
  await nextTask();
  runInNewContext('gc')();
}

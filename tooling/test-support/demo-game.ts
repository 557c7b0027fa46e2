import { defineGame } from 'triptych-engine';
import { defineSim } from 'triptych-engine/sim';
import { expect, onTestFinished } from 'vitest';
import { createTestRig } from '../testing/create-test-engine.ts';

/**
 * Starts a game called `demo` in its first scene, from the parts of its two manifests. A scene may be given as its id.
 * What the engine reports is left in `errors`, and fails the test unless the test takes it out.
 */
export async function startDemo({ scenes = ['demo/a', 'demo/b', 'demo/menu'], sim = {}, options = {}, ...rest } = {}) {
  const defs = scenes.map((scene) => ({ capacity: 64, ...(typeof scene === 'string' ? { id: scene } : scene) }));
  const errors = [];
  const { test: t, parts } = await createTestRig({
    games: [defineGame({ id: 'demo', scenes: defs, ...rest })],
    sims: [defineSim({ id: 'demo', ...sim })],
    initialScene: defs[0].id,
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => {
    t.engine.dispose();
    expect(errors, 'errors that the engine reported').toEqual([]);
  });

  return Object.assign(t, { errors, parts });
}

/** Shows how a promise stands, without waiting for it. */
export function track(promise) {
  const watched = { state: 'pending', value: undefined };
  promise.then(
    (value) => Object.assign(watched, { state: 'resolved', value }),
    (value) => Object.assign(watched, { state: 'rejected', value }),
  );
  return watched;
}

/** A promise for a hook to wait on, until the test opens it. */
export function createGate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, wait: () => opened };
}

/** A Manager that writes its `init` and `dispose` in a log. */
export const loggingManager = (log, name, rest = {}) => ({
  name,
  init: () => void log.push(`init ${name}`),
  dispose: () => void log.push(`dispose ${name}`),
  ...rest,
});

export const throwing = (message) => () => {
  throw new Error(message);
};

export function thrownBy(call) {
  try {
    call();
  } catch (thrown) {
    return thrown;
  }
  throw new Error('Nothing was thrown.');
}

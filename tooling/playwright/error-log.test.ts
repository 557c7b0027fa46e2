import { EventEmitter } from 'node:events';
import { expect, it } from 'vitest';
import { createErrorLog } from './error-log.ts';

function setUp() {
  const [log, context] = [createErrorLog(), new EventEmitter()];
  log.watch(context);
  const print = (text, type = 'error', url = '/') =>
    context.emit('console', { type: () => type, text: () => text, location: () => ({ url }) });
  return { log, print };
}

it('tells declared errors that have not occurred from those that no one declared', () => {
  const { log, print } = setUp();
  log.expect(/one/g);
  log.expect('two');
  for (const text of ['one', 'one again', 'three']) print(text);
  expect([log.missing(), log.unexpected()]).toEqual([['two'], ['three']]);
});

it("counts an engine's error once if it is also logged", () => {
  const { log, print } = setUp();
  log.add({ code: 'SYSTEM_FAILED', thread: 'sim', message: 'Bang' });
  print('Error: Bang\n    at run (sim.js:1:1)');
  expect(log.unexpected()).toEqual(['SYSTEM_FAILED on sim: Bang']);
  log.expect('SYSTEM_FAILED');
  expect(log.unexpected()).toEqual([]);
});

it('names a file that failed to load, and passes over warnings and a missing icon', () => {
  const { log, print } = setUp();
  print('Careful', 'warning');
  for (const url of ['/favicon.ico', '/ship.glb']) print('Failed to load resource: 404', 'error', url);
  expect(log.unexpected()).toEqual(['Failed to load resource: 404 /ship.glb']);
});

import { defineGame } from 'triptych-engine';
import { Transform } from 'triptych-engine/shared';
import { describe, expect, it, vi } from 'vitest';
import { createStore } from 'zustand/vanilla';
import {
  createGate,
  loggingManager,
  startDemo,
  throwing,
  thrownBy,
  track,
} from '../../tooling/test-support/demo-game.ts';

describe('start-up', () => {
  it.each([
    [{ games: [{ id: 'demo' }] }, 'BAD_ARGUMENT'],
    [{ games: [defineGame({})] }, 'BAD_ARGUMENT'],
    [{ games: [defineGame({ id: 'x' }), defineGame({ id: 'x' })] }, 'DUPLICATE_NAME'],
    [
      { games: [defineGame({ id: 'demo', scenes: [{ id: 'demo/a' }], stores: { score: { points: 0 } } })] },
      'BAD_ARGUMENT',
    ],
    [{ tickRate: 0 }, 'BAD_ARGUMENT'],
    [{ seed: 'one' }, 'BAD_ARGUMENT'],
    [{ initialScene: 'demo/nowhere' }, 'UNKNOWN_SCENE'],
  ])('refuses bad options (%#)', async (options, code) => {
    await expect(startDemo({ options })).rejects.toMatchObject({ code });
  });

  it('leaves nothing running if the first scene fails', async () => {
    const log = [];
    const scenes = [{ id: 'demo/a', setup: throwing('no'), teardown: () => log.push('teardown') }];
    await expect(startDemo({ scenes, managers: [loggingManager(log, 'app', { scope: 'app' })] })).rejects.toThrow('no');
    expect(log).toEqual(['init app', 'teardown', 'dispose app']);
  });

  it.each(['app', 'scene'])(
    'goes on to the first scene when a Manager of %s scope catches a failed load',
    async (scope) => {
      const caught = vi.fn();
      const init = ({ engine }) => engine.scenes.load('demo/saved').catch(caught);
      const setup = () => new Promise(setImmediate).then(throwing('corrupt'));
      const { engine } = await startDemo({
        scenes: ['demo/a', { id: 'demo/saved', setup }],
        managers: [{ name: 'm', scope, init }],
      });
      expect([engine.scenes.current, caught.mock.calls.length]).toEqual(['demo/a', 1]);
    },
  );

  it('ends with the reason of its signal, though the first `setup` never finishes', async () => {
    const controller = new AbortController();
    const reason = new Error('unmounted');
    const scenes = [{ id: 'demo/a', setup: () => (controller.abort(reason), createGate().wait()) }];
    await expect(startDemo({ scenes, options: { signal: controller.signal } })).rejects.toBe(reason);
  });

  it('gives each engine its own stores and Managers when the game is a function', async () => {
    const game = defineGame(() => {
      const score = createStore(() => ({ points: 0 }));
      const actions = { score: () => score.setState({ points: 1 }) };
      return { id: 'demo', scenes: [{ id: 'demo/a' }], stores: { score }, managers: [{ name: 'm', actions }] };
    });
    const [left, right] = await Promise.all([0, 1].map(() => startDemo({ options: { games: [game] } })));
    await left.engine.dispatch('score');
    expect([left.engine.read('points'), right.engine.read('points')]).toEqual([1, 0]);
  });
});

describe('dispose', () => {
  it('ends the game, the scene and the app in turn, once', async () => {
    const log = [];
    const { engine } = await startDemo({
      scenes: [{ id: 'demo/a', teardown: () => log.push('teardown') }],
      managers: ['app', 'scene', 'game'].map((scope) => loggingManager(log, scope, { scope })),
    });
    log.length = 0;
    engine.dispose();
    engine.dispose();
    expect(log).toEqual(['dispose game', 'dispose scene', 'teardown', 'dispose app']);
  });

  it('settles every promise, and refuses later calls', async () => {
    const { engine, step } = await startDemo({
      scenes: ['demo/a', 'demo/menu', { id: 'demo/b', setup: createGate().wait }],
      managers: [{ name: 'm', actions: { slow: createGate().wait } }],
      sim: { systems: [{ name: 's', actions: { remote() {} } }] },
      options: { messageDelay: 5 },
    });
    const calls = () =>
      [
        ...[engine.scenes.load('demo/b'), engine.scenes.push('demo/menu')],
        ...[engine.dispatch('slow'), engine.dispatch('remote'), engine.world.spawn(Transform())],
      ].map(track);
    const outcomes = (list) => list.map(({ value }) => value?.code ?? value);
    const before = calls();
    await step();
    engine.dispose();
    const after = calls();
    await step();
    expect(outcomes(before)).toEqual([false, false, ...Array(3).fill('ENGINE_DISPOSED')]);
    expect(outcomes(after)).toEqual([...Array(4).fill('ENGINE_DISPOSED'), 'NO_WORLD']);
  });

  it('lets go of stores, watchers and late Managers', async () => {
    const unsubscribe = vi.fn();
    const store = { getState: () => 1, subscribe: () => unsubscribe };
    const { engine, step } = await startDemo({ projections: [{ name: 'p', store, sync() {} }] });
    const late = vi.fn();
    engine.watch('activeGameId', late);
    late.mockClear();
    engine.dispose();
    engine.registerManager({ name: 'late', scope: 'app', init: late });
    await step();
    expect([unsubscribe.mock.calls.length, late.mock.calls.length]).toEqual([1, 0]);
  });
});

describe('errors', () => {
  it('reach every listener until it is undone', async () => {
    const { engine, errors } = await startDemo();
    const listener = vi.fn();
    const undo = engine.on('error', listener);
    engine.registerManager({ name: 'first', init: throwing('no') });
    undo();
    engine.registerManager({ name: 'second', init: throwing('no') });
    expect([errors.splice(0).length, listener.mock.calls.length]).toEqual([2, 1]);
  });

  it('name an event that does not exist', async () => {
    const { engine } = await startDemo();
    expect(thrownBy(() => engine.on('eror', () => {}))).toMatchObject({
      code: 'BAD_ARGUMENT',
      message: expect.stringContaining('eror'),
    });
  });

  it('of a System fail pending and later calls, and are reported once', async () => {
    const sim = { systems: [{ name: 'broken', run: throwing('no'), actions: { poke() {} } }] };
    const { engine, step, errors } = await startDemo({ sim, options: { messageDelay: 2 } });
    const calls = [engine.dispatch('poke'), engine.scenes.load('demo/b')].map(track);
    await step(6);
    calls.push(track(engine.dispatch('poke')), track(engine.scenes.load('demo/b')));
    await step();
    expect(calls.map(({ value }) => value?.code)).toEqual(Array(4).fill('SYSTEM_FAILED'));
    expect(errors.splice(0)).toMatchObject([{ code: 'SYSTEM_FAILED', source: { name: 'broken' } }]);
  });
});

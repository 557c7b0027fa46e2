import { Collider, RigidBody } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import { defineResource, Mesh, Name, Transform, Velocity } from 'triptych-engine/shared';
import { defineSim, defineSimPlugin } from 'triptych-engine/sim';
import { loadReplay, openReplay } from 'triptych-engine/testing';
import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { loggingManager, startDemo } from '../../../tooling/test-support/demo-game.ts';
import { reloadSim } from '../recovery/reload-sim.ts';
import { historyOf } from './history.ts';

const scenes = [{ id: 'demo/a', rewind: true }, 'demo/b', 'demo/menu'];
const spawnRunner = (world) => world.spawn(Name('runner'), Transform(), Velocity({ x: 1 }));

/** A runner whose x is the time that it has run for, at 16 ticks a second. */
async function start({ sim, options, ...rest } = {}) {
  const manifest = { scenes: { 'demo/a': spawnRunner }, ...sim };
  const t = await startDemo({ scenes, sim: manifest, options: { tickRate: 16, ...options }, ...rest });
  const { engine } = t;
  return Object.assign(t, {
    sims: [defineSim({ id: 'demo', ...manifest })],
    play: (seconds) => t.step(seconds * 16),
    x: () => engine.world.get(engine.world.find('runner'), Transform).x,
  });
}

test.each(['shared', 'transfer'])('it goes back while Managers keep running, and refs hold (%s)', async (transport) => {
  const log = [];
  const t = await start({ managers: [loggingManager(log, 'M', { scope: 'scene' })], options: { transport } });
  const { engine } = t;
  const runner = engine.world.find('runner');
  engine.scenes.on('rewind', (id) => log.push(`rewind ${id} to ${t.x()}`));
  await t.play(3);
  expect(await engine.rewind(2.1)).toBe(2);
  await t.play(0.5);
  expect([engine.world.get(runner, Transform).x, engine.time.timeSinceSceneLoad]).toEqual([1.5, 1.5]);
  expect(log).toEqual(['init M', 'rewind demo/a to 1']);
  expect(engine.read('engine.rewind')).toEqual({ available: 1.5, secondsBack: 0 });
});

test('it keeps ten seconds at four moments a second, and in a pause goes both ways', async () => {
  const t = await start();
  await t.play(13);
  t.engine.pause();
  for (const [seconds, x] of [
    [Infinity, 3],
    [0.25, 12.75],
    [7.5, 5.5],
    [0, 13],
  ]) {
    await t.engine.dispatch('engine.rewind', seconds);
    await t.step(2);
    expect([t.x(), t.engine.read('engine.rewind')]).toEqual([x, { available: 10, secondsBack: 13 - x }]);
  }
});

test('stores, modes and the time scale go back; overlays and skipped stores stay, and are projected again', async () => {
  const Volume = defineResource('Volume', { level: 0 });
  const score = createStore((set) => ({ points: 0, add: () => set(({ points }) => ({ points: points + 1 })) }));
  const settings = createStore(() => ({ level: 1 }));
  const log = [];
  const mode = (id) => ({ id, onEnter: () => log.push(`enter ${id}`), onExit: () => log.push(`exit ${id}`) });
  const t = await start({
    scenes: [{ ...scenes[0], defaultMode: 'play' }, 'demo/menu'],
    stores: { score, settings },
    saves: { skipStores: ['settings'] },
    modes: ['play', 'aim', 'over'].map(mode),
    projections: [{ name: 'volume', store: settings, sync: (state, world) => world.setResource(Volume, state) }],
    sim: { modes: { aim: { onEnter: (world) => world.spawn(Name('sight')) } } },
  });
  const { engine } = t;
  engine.modes.push('aim');
  score.getState().add();
  await t.play(2);
  engine.modes.replace('over');
  score.getState().add();
  settings.setState({ level: 7 });
  engine.time.scale = 2;
  await t.play(0.5);
  await engine.scenes.push('demo/menu', { pause: true });
  log.length = 0;

  await engine.rewind(2);
  await t.step();
  expect(score.getState()).toEqual({ points: 1, add: expect.any(Function) });
  expect([log, t.world.mode, t.world.query(Name).length]).toEqual([['exit over', 'enter aim'], 'aim', 2]);
  expect([engine.scenes.current, engine.time.scale, t.world.resource(Volume).level]).toEqual(['demo/menu', 1, 7]);
  expect(engine.modes.stack.map(({ pushedAt }) => engine.time.elapsed - pushedAt)).toEqual([1, 1]);
});

test('what the player holds now counts, and not what was held then', async () => {
  const inputMap = { before: { keyboard: ['KeyA'] }, now: { keyboard: ['KeyB'] } };
  const t = await start({ scenes: [{ ...scenes[0], defaultMode: 'play' }], modes: [{ id: 'play', inputMap }] });
  t.input.press('KeyA');
  await t.play(2);
  t.input.release('KeyA');
  t.input.press('KeyB');
  await t.play(1);
  await t.engine.rewind(2);
  await t.step();
  const { input } = t.world;
  expect([input.pressed('before'), input.pressed('now'), input.justPressed('now')]).toEqual([false, true, false]);
});

test('on a busy page, the stores and the world agree after a rewind and in a save made during one', async () => {
  const count = createStore(() => ({ heard: 0 }));
  const actions = { tick: { whilePaused: true, handler: () => count.setState(({ heard }) => ({ heard: heard + 1 })) } };
  const t = await start({
    stores: { count },
    managers: [{ name: 'Counter', scope: 'game', actions }],
    sim: { systems: [{ name: 'count', run: (world) => world.dispatch('tick') }] },
  });
  const { engine } = t;
  t.messageDelay = 3;
  await t.play(4);
  const saves: Promise<Uint8Array>[] = [];
  let isDone = false;
  void engine.rewind(2).then(() => (isDone = true));
  await t.stepUntil(() => (saves.push(engine.snapshot()), isDone));
  engine.pause();
  await t.step(12);
  expect([count.getState().heard, t.x() < 4]).toEqual([t.x() * 16, true]);
  t.messageDelay = 0;
  for (const save of await Promise.all(saves)) {
    await engine.restore(save);
    expect(count.getState().heard).toBe(t.x() * 16);
  }
});

test('a replay holds a rewind as a reference, or whole if it goes back to before the recording', async () => {
  const scatter = (world) => Array.from({ length: 500 }, () => world.spawn(Transform({ x: world.random() })));
  const sim = { scenes: { 'demo/a': (world) => [spawnRunner, scatter].forEach((spawn) => spawn(world)) } };
  const t = await start({ sim, scenes: [{ ...scenes[0], capacity: 512 }] });
  const { engine } = t;
  async function record(...rewinds) {
    const recording = engine.record();
    await t.play(1);
    for (const seconds of rewinds) await engine.rewind(seconds);
    await t.play(1);
    const file = await recording.stop();
    const replay = openReplay(file, t.sims);
    expect([replay.play().divergence, replay.errors]).toEqual([undefined, []]);
    expect(replay.world.get(replay.world.find('runner'), Transform).x).toBe(t.x());
    return { size: file.length, version: file[8] };
  }
  const [plain, inside, before] = [await record(), await record(0.5, 0.25, 0, 0.5), await record(2)];
  expect([plain.version, inside.version, before.version]).toEqual([1, 2, 2]);
  expect(inside.size - plain.size).toBeLessThan(2000);
  expect(before.size - plain.size).toBeGreaterThan(20_000);
});

test("a level's triangles are stored once, and the bodies on it fall the same way again", async () => {
  function spawn(world) {
    world.spawn(Transform(), Mesh({ geometry: 'ground' }), Collider({ shape: 'mesh' }));
    for (let i = 0; i < 6; i++) world.spawn(Transform({ x: i * 0.4, y: 1 + i * 4 }), RigidBody(), Collider());
  }
  const ground = { type: 'plane', width: 40, height: 40, segments: 50, rotate: [-Math.PI / 2, 0, 0] };
  const t = await start({ sim: { plugins: [physics], geometries: { ground }, scenes: { 'demo/a': spawn } } });
  const recording = t.engine.record();
  await t.play(4);
  const { moments } = historyOf(t.parts);
  expect(moments.list).toHaveLength(17);
  expect(moments.bytes).toBeLessThan(moments.list.at(-1).bulk.size * 3);

  const first = await t.engine.snapshot();
  await t.engine.rewind(3);
  await t.play(3);
  expect(Buffer.compare(await t.engine.snapshot(), first)).toBe(0);
  const replay = await loadReplay(await recording.stop(), t.sims);
  expect(replay.play().divergence).toBeUndefined();
  replay.dispose();
});

test('bytes that a plugin transfers are moved to main, and all else that it saves is left with it', async () => {
  const [kept, given] = [Uint8Array.of(1), []];
  const create = () => ({
    save: (transfer) => ({ kept, moved: transfer(given[given.push(Uint8Array.of(2)) - 1]) }),
    restore: (saved) => void given.push(saved),
  });
  const t = await start({ sim: { plugins: [defineSimPlugin({ name: 'bytes', create })] } });
  await t.play(1);
  expect([kept.length, given[0].length]).toEqual([1, 0]);
  await t.engine.rewind(1);
  expect(given.at(-1)).toEqual({ kept, moved: Uint8Array.of(2) });
});

test('the history outlasts a hot reload, and ends with its scene', async () => {
  const t = await start();
  const { engine } = t;
  await t.play(2);
  await reloadSim(t.parts);
  await engine.rewind(1);
  expect(t.x()).toBe(1);
  await engine.scenes.load('demo/a');
  await t.play(0.5);
  expect([await engine.rewind(5), t.x()]).toEqual([0.5, 0]);

  await engine.scenes.load('demo/b');
  await t.play(1);
  expect(historyOf(t.parts).moments.bytes).toBe(0);
  await expect(engine.rewind(1)).rejects.toThrow(/"demo\/b" keeps no history. Give it `rewind: true`/);
});

test('a bad number, and a game that cannot be saved, are refused by name', async () => {
  const store = createStore(() => ({}));
  const t = await start({ stores: { store } });
  for (const seconds of [-1, NaN, '1']) await expect(t.engine.rewind(seconds)).rejects.toThrow(/number of seconds/);
  store.setState({ pet: new (class Cat {})() });
  await t.play(12);
  expect(t.errors.splice(0)).toMatchObject([{ code: 'NOT_CLONEABLE' }]);
  await expect(t.engine.rewind(1)).rejects.toThrow(/Cat at `pet`/);
  await t.play(1);
  expect(t.x()).toBe(13);
});

test('a held key runs the game backward, through a change of mode, and it plays on at the release', async () => {
  const rewind = { keyboard: 'R', action: 'engine.startRewind', payload: 4, releaseAction: 'engine.stopRewind' };
  const t = await start({
    scenes: [{ ...scenes[0], defaultMode: 'play' }],
    modes: [{ id: 'play' }, { id: 'over', inputMap: { rewind } }],
  });
  const state = () => [t.engine.playState, t.engine.read('engine.rewinding'), t.world.mode];
  await t.play(7);
  t.engine.modes.push('over');
  await t.play(1);

  t.input.press('R');
  await t.play(1);
  expect(state()).toEqual(['paused', true, 'play']);
  // It is a frame behind the clock, and goes by moments.
  expect(Math.abs(t.x() - 4)).toBeLessThanOrEqual(0.25);
  await t.play(3);
  expect(t.x()).toBeLessThan(0.25);

  t.input.release('R');
  await t.step(2);
  expect(state()).toEqual(['playing', false, 'play']);
});

test('the shortest hold goes back one moment, and leaves a pause as it was', async () => {
  const t = await start();
  await t.play(2);
  t.engine.pause();
  const rewound = t.engine.dispatch('engine.startRewind');
  await t.engine.dispatch('engine.stopRewind');
  await t.stepUntil(rewound);
  expect([t.x(), t.engine.playState]).toEqual([1.75, 'paused']);
  await expect(t.engine.dispatch('engine.startRewind', 0)).rejects.toThrow('`speed` must be a number from 0.1');
});

/** A locked pointer, eight seconds of history, and the rewind key down. */
async function startHolding() {
  const rewind = { keyboard: 'R', action: 'engine.startRewind', releaseAction: 'engine.stopRewind' };
  const t = await start({
    scenes: [{ ...scenes[0], defaultMode: 'play' }, ...scenes.slice(1)],
    modes: [{ id: 'play', pointerLock: true, inputMap: { rewind } }],
  });
  const recording = t.engine.record();
  await t.play(8);
  const replay = await recording.stop();
  t.input.pointerButton('primary', true);
  t.input.press('R');
  await t.step(4);
  const state = () => [t.engine.playState, t.engine.read('engine.rewinding'), t.engine.read('engine.pointerLocked')];
  expect(state()).toEqual(['paused', true, true]);
  return Object.assign(t, { replay, state });
}

test.each([
  ['an overlay', (t) => t.engine.scenes.push('demo/menu', { pause: true })],
  ['a replay', (t) => void t.engine.replay(t.replay).catch(() => {})],
])('%s ends a held rewind', async (_, cover) => {
  const t = await startHolding();
  await cover(t);
  await t.play(1);
  expect(t.state()).toEqual(['paused', false, false]);
  expect(t.engine.read('engine.rewind').secondsBack).toBeLessThan(1.5);
});

test('a load ends a held rewind, also into a scene with no history', async () => {
  const t = await startHolding();
  await t.stepUntil(t.engine.scenes.load('demo/b'));
  await t.step(2);
  expect(t.state()).toEqual(['playing', false, false]);
  t.input.release('R');
  await expect(t.engine.dispatch('engine.startRewind')).rejects.toThrow('keeps no history');
  expect(t.state()).toEqual(['playing', false, false]);
});

test('a pause that began during a held rewind lets the pointer go when that ends', async () => {
  const t = await startHolding();
  t.engine.pause();
  t.input.release('R');
  await t.step(3);
  expect(t.state()).toEqual(['paused', false, false]);
});

test('an engine can be disposed of during a held rewind', async () => {
  const t = await startHolding();
  t.engine.dispose();
  await new Promise(setImmediate);
  expect(t.errors).toEqual([]);
});

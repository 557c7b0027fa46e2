/**
 * Plays random scripts against the engine. Calls come in bursts that race each other, and each hook that runs takes
 * the next of a list of quirks: it may be slow, fail, or make a call of its own. After each burst the engine comes to
 * rest and is compared with a plain model. `MODEL_RUNS=5000` searches harder.
 */
import fc from 'fast-check';
import { defineGame } from 'triptych-engine';
import { Transform } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, it } from 'vitest';
import { track } from '../../../tooling/test-support/demo-game.ts';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';

const levels = ['a/one', 'a/two', 'b/one'];
const overlays = ['a/menu', 'a/map'];
const hasWorld = (id) => id !== 'a/menu';
const byName = (a, b) => a.localeCompare(b);
const gameOf = (id) => id.split('/')[0];

const managerKinds = {
  everyScene: {},
  ones: { scenes: ['one'] },
  overlays: { scenes: ['menu', 'map'] },
  everyGame: { scope: 'game' },
  gameB: { scope: 'game', games: ['b'] },
  app: { scope: 'app' },
};

const rarely = fc.nat(5).map((n) => n === 5);
const oneOf = (...values) => fc.constantFrom(...values);
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, fields]) => ({ weight, arbitrary: fc.record(fields) })));
const anyCall = weighted(
  [20, { kind: oneOf('loadScene', 'load', 'replace'), id: oneOf(...levels), twice: rarely, breaksSim: rarely }],
  [16, { kind: oneOf('push'), id: oneOf(...overlays), twice: rarely, pause: rarely, keepRunning: fc.boolean() }],
  [20, { kind: oneOf('pop', 'back') }],
  [6, { kind: oneOf('pause', 'play') }],
  [10, { kind: oneOf('register', 'unregister'), name: oneOf(...Object.keys(managerKinds)) }],
  [1, { kind: oneOf('dispose') }],
);
const anyQuirk = fc.record({
  steps: oneOf(0, 0, 1, 4),
  fails: rarely,
  redirects: rarely,
  call: fc.option(anyCall, { freq: 2, nil: undefined }),
});
const anyBurst = fc.record({
  messageDelay: oneOf(0, 0, 1, 2),
  calls: fc.array(fc.record({ call: anyCall, steps: oneOf(0, 0, 1, 3, 6), microtasks: fc.nat(30) }), { maxLength: 5 }),
  quirks: fc.array(anyQuirk, { maxLength: 8 }),
});

/** Where a call that resolved to true may leave the stack and the history. Only a `back` in a race has a choice. */
function follow({ stack, history }, { kind, visit }, backsInRace) {
  const popped = { stack: stack.length > 1 ? stack.slice(0, -1) : stack, history };
  const at = (visits) => ({ stack: [visits.at(-1).id], history: visits });
  if (kind === 'loadScene') return [at([...history, visit])];
  if (kind === 'load' || kind === 'replace') return [at([...history.slice(0, -1), visit])];
  if (kind === 'push') return [{ stack: [...stack, visit.id], history }];
  if (kind === 'pop') return [popped];
  if (backsInRace === 0) return [stack.length > 1 ? popped : at(history.slice(0, -1))];
  const furthest = Math.min(backsInRace, history.length - 1);
  return [popped, ...Array.from({ length: furthest }, (_, index) => at(history.slice(0, -1 - index)))];
}

function shouldRun({ scope, scenes, games }, stack) {
  if (scope === 'app') return true;
  if (scope === 'game') return !games || games.includes(gameOf(stack[0]));
  return !scenes || stack.some((id) => scenes.some((part) => id.includes(part)));
}

async function play(transport, bursts) {
  const faults = [];
  const setUp = new Set();
  const active = new Map();
  const registered = new Set(Object.keys(managerKinds));
  const changing = new Set();
  const pings = { sent: 0, heard: 0 };
  const timers = new Set();
  const pausingOverlays = new Set();
  let quirks = [];
  let log = [];
  let serial = 0;
  let wanted = 'playing';
  let disposed = false;

  function act({ call, fails, steps } = {}) {
    if (call) make(call);
    const end = () => {
      if (fails) throw new Error('scripted');
    };
    return steps ? new Promise((resolve) => timers.add({ steps, resolve })).then(end) : end();
  }

  const scene = (id) => ({
    id,
    capacity: 4,
    async setup(ctx) {
      setUp.add(ctx);
      const quirk = quirks.shift();
      const asked = log.find(({ kind, visit }) => kind !== 'push' && visit?.serial === ctx.params.serial);
      // Not on a return to an earlier visit, whose place in the model's history is settled.
      if (quirk?.redirects && asked && !asked.wasSetUp) {
        asked.visit.id = 'a/two';
        ctx.redirect('a/two', { params: ctx.params });
      }
      if (asked) asked.wasSetUp = true;
      ctx.state.busy = true;
      try {
        await act(quirk);
      } finally {
        ctx.state.busy = false;
      }
    },
    teardown(ctx) {
      if (!setUp.delete(ctx) || ctx.state.busy) faults.push(`${id} was torn down twice, or during its setup`);
      void act({ ...quirks.shift(), steps: 0 });
    },
  });

  const manager = (name) => ({
    name,
    ...managerKinds[name],
    actions: { [`${name}.act`]: { whilePaused: true, handler: () => name } },
    async init(ctx) {
      if (active.has(name)) faults.push(`${name} was started twice`);
      active.set(name, ctx);
      try {
        await act(quirks.shift());
      } finally {
        ctx.registerReadSource(`${name}Source`, () => name);
      }
    },
    dispose(ctx) {
      if (active.get(name) !== ctx || !ctx.signal.aborted) faults.push(`${name} was disposed twice, or not aborted`);
      active.delete(name);
      const nested = changing.has(name);
      changing.add(name);
      try {
        void act({ ...quirks.shift(), steps: 0 });
      } finally {
        if (!nested) changing.delete(name);
      }
    },
  });

  function spawn(world, { breaksSim }) {
    if (breaksSim) throw new Error('scripted');
    world.spawn(Transform());
  }
  function ping(world) {
    world.dispatch('ping', undefined, { wait: ++pings.sent % 5 === 0 });
  }
  const all = [...levels, ...overlays];
  const t = await createTestEngine({
    transport,
    games: ['a', 'b'].map((id) => defineGame({ id, scenes: all.filter((one) => gameOf(one) === id).map(scene) })),
    sims: ['a', 'b'].map((id) => {
      const own = all.filter((one) => gameOf(one) === id && hasWorld(one));
      const scenes = Object.fromEntries(own.map((one) => [one, spawn]));
      return defineSim({ id, scenes, systems: [{ name: 'ping', run: ping }] });
    }),
    initialScene: 'a/one',
    initialParams: { serial },
    onError: (error) => error.message.includes('scripted') || faults.push(error),
  });
  const { engine } = t;
  const { scenes, navigation } = engine;
  engine.registerManager({ name: 'listener', actions: { ping: () => pings.heard++ } });
  engine.registerManagers([...registered].map(manager));

  function make({ kind, id, name, twice, breaksSim, pause, keepRunning }) {
    if (kind === 'dispose') {
      disposed = true;
      return engine.dispose();
    }
    if (kind === 'pause' || kind === 'play') {
      wanted = kind === 'play' ? 'playing' : 'paused';
      return engine[kind]();
    }
    if (kind === 'register' || kind === 'unregister') {
      if (kind === 'unregister') return registered.delete(name) && engine.unregisterManager(name);
      if (registered.has(name) || changing.has(name)) return undefined;
      registered.add(name);
      return engine.registerManager(manager(name));
    }
    const options = { params: { serial: ++serial, breaksSim }, ...(kind === 'push' && { pause, keepRunning }) };
    if (pause) pausingOverlays.add(serial);
    const entry = { kind, visit: id && { id, serial }, state: { state: 'pending' } };
    const send = () => (kind in navigation ? navigation : scenes)[kind](id, options);
    const place = log.push(entry);
    const promise = send();
    entry.state = track(promise);
    if (twice && log.length === place && !disposed && send() !== promise)
      faults.push(`a repeated ${kind} did not join`);
    return undefined;
  }

  async function step(steps) {
    for (let count = 0; count < steps; count++) {
      for (const timer of [...timers]) if (--timer.steps === 0 && timers.delete(timer)) timer.resolve();
      await t.step();
    }
  }

  async function rest() {
    await t.step(0);
    const busy = () => timers.size > 0 || log.some(({ state }) => state.state === 'pending');
    for (let count = 0; count < 400 && busy(); count++) await step(1);
    t.messageDelay = 0;
    await step(3);
    // A hook that ran in those last steps may have started something more.
    for (let count = 0; count < 400 && busy(); count++) await step(1);
    quirks = [];
    expect(busy(), 'a promise never settled').toBe(false);
    for (const { state } of log.filter((entry) => entry.state.state === 'rejected')) {
      expect(state.value.message).toMatch(disposed ? /scripted|disposed/ : /scripted/);
    }
    expect(faults).toEqual([]);
  }

  async function expectOnlyRunning(names) {
    expect(new Set(active.keys())).toEqual(new Set(names));
    for (const name of Object.keys(managerKinds)) {
      const answer = await engine.dispatch(`${name}.act`).catch(({ code }) => code);
      expect(answer).toBe(names.includes(name) ? name : disposed ? 'ENGINE_DISPOSED' : 'UNKNOWN_ACTION');
      if (names.includes(name)) expect(engine.read(`${name}Source`)).toBe(name);
      else expect(() => engine.read(`${name}Source`)).toThrow('There is no read source');
    }
  }

  let possible = [{ stack: ['a/one'], history: [{ id: 'a/one', serial: 0 }] }];

  async function compareWithModel() {
    const backs = log.length > 1 ? log.filter(({ kind }) => kind === 'back').length : 0;
    if (log.length === 1 && log[0].state.state === 'resolved') {
      const succeeds = ({ stack, history }) =>
        ({ pop: stack.length > 1, back: stack.length > 1 || history.length > 1 })[log[0].kind] ?? true;
      possible = possible.filter((state) => succeeds(state) === log[0].state.value);
    }
    const last = log.at(-1);
    if (last?.visit) expect(last.state.value, 'the latest call was overtaken').not.toBe(false);
    for (const entry of log.filter(({ state }) => state.value === true)) {
      possible = possible.flatMap((state) => follow(state, entry, backs));
    }
    const { stack } = scenes;
    const [bottom] = [...setUp].filter(({ id }) => levels.includes(id));
    const seen = { stack, serial: bottom.params.serial, canGoBack: navigation.canGoBack };
    const shown = ({ stack, history }) => ({
      stack,
      serial: history.at(-1).serial,
      canGoBack: stack.length > 1 || history.length > 1,
    });
    expect(possible.map(shown)).toContainEqual(seen);
    const matching = possible.filter((state) => JSON.stringify(shown(state)) === JSON.stringify(seen));
    possible = [...new Map(matching.map((state) => [JSON.stringify(state), state])).values()];

    expect([...setUp].map(({ id }) => id).toSorted(byName)).toEqual(stack.toSorted(byName));
    expect([scenes.isLoading, engine.activeGameId]).toEqual([false, gameOf(stack[0])]);
    await expectOnlyRunning([...registered].filter((name) => shouldRun(managerKinds[name], stack)));
    expect((await engine.stats()).entities, 'worlds in the sim').toBe(stack.filter(hasWorld).length);
    if (![...setUp].some(({ params }) => pausingOverlays.has(params.serial))) expect(engine.playState).toBe(wanted);

    const { tick } = t.world.time;
    await step(1);
    if (hasWorld(scenes.current)) expect(t.world.time.tick - tick).toBe(engine.isSimRunning() ? 1 : 0);
    expect(pings.heard, 'dispatches from the sim').toBe(pings.sent);
  }

  for (const burst of bursts) {
    log = [];
    quirks = [...burst.quirks];
    t.messageDelay = burst.messageDelay;
    for (const { call, steps, microtasks } of burst.calls) {
      make(call);
      await step(steps);
      for (let count = 0; count < microtasks; count++) await Promise.resolve();
    }
    await rest();
    if (disposed) break;
    await compareWithModel();
  }

  // Walking back to the start shows the whole history.
  while (!disposed && navigation.canGoBack) {
    log = [];
    make({ kind: 'back' });
    await rest();
    await compareWithModel();
  }

  make({ kind: 'dispose' });
  await rest();
  await expectOnlyRunning([]);
  expect([setUp.size, scenes.stack, engine.activeGameId]).toEqual([0, [], undefined]);
}

const { numRuns } = propertyRuns(0, 50);

it.for(['shared', 'transfer'])(
  'pairs every hook, settles every promise and leaks nothing under random calls, on the %s transport',
  { timeout: 60_000 + numRuns * 200 },
  (transport) =>
    fc.assert(
      fc.asyncProperty(fc.array(anyBurst, { minLength: 1, maxLength: 5 }), (bursts) => play(transport, bursts)),
      { seed: transport.length, numRuns },
    ),
);

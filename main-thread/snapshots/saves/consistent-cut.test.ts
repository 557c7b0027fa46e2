import fc from 'fast-check';
import { defineGame } from 'triptych-engine';
import { defineComponent } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';
import { openReplay } from 'triptych-engine/testing';
import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';
import { createTestRig } from '../../../tooling/testing/create-test-engine.ts';
import { reloadSim } from '../recovery/reload-sim.ts';

const Coin = defineComponent('Coin', {});
const Unit = defineComponent('Unit', { coin: 'ref' });
const coins = 200;

/** The sim gives up a coin every few ticks. Main notes its ref in a store, and spawns a unit for it. */
async function startMine({ every, wait, transport }, onRestore = (_engine) => {}) {
  const purse = createStore(() => ({ counted: [] }));
  function mine(world) {
    const [coin] = world.query(Coin);
    if (!coin || world.time.tick % every !== 0) return;
    world.dispatch('mined', { coin: world.ref(coin) }, { wait });
    world.despawn(coin);
  }
  function mined({ world, payload }) {
    purse.setState(({ counted }) => ({ counted: [...counted, payload.coin] }));
    world.spawn(Unit(payload)).catch(() => {});
    // A handler is free to change its payload.
    payload.coin = 0;
  }
  const spawn = (world) => Array.from({ length: coins }, () => world.spawn(Coin()));
  const sims = [defineSim({ id: 'demo', scenes: { 'demo/pit': spawn }, systems: [{ name: 'mine', run: mine }] })];
  function init({ restored, engine }) {
    if (restored) onRestore(engine);
  }
  const manager = { name: 'Purse', actions: { mined }, init };
  const scenes = [{ id: 'demo/pit', capacity: 2 * coins }];
  const games = [defineGame({ id: 'demo', scenes, stores: { purse }, managers: [manager] })];
  const { test: t, parts } = await createTestRig({ games, sims, initialScene: 'demo/pit', transport });

  /** Lets every message arrive, and then counts. */
  async function expectNothingLost() {
    t.engine.pause();
    await t.step(4 * t.messageDelay + 4);
    const { counted } = purse.getState();
    expect(t.world.query(Coin).length + new Set(counted).size).toBe(coins);
    expect(
      t.world
        .query(Unit)
        .map((unit) => t.world.get(unit, Unit).coin)
        .toSorted(byValue),
    ).toEqual(counted.toSorted(byValue));
    t.engine.play();
  }
  return { t, parts, sims, expectNothingLost };
}

const byValue = (a, b) => a - b;
const hasDispatches = (save) => Buffer.from(save).includes('engine.dispatches');

const traffic = fc.record({
  every: fc.integer({ min: 1, max: 3 }),
  wait: fc.boolean(),
  transport: fc.constantFrom('shared', 'transfer'),
});
const interruptions = fc.array(
  fc.record({
    delay: fc.integer({ min: 0, max: 4 }),
    ticks: fc.integer({ min: 0, max: 5 }),
    kind: fc.constantFrom('restore', 'restore', 'restart', 'hot reload'),
  }),
  { minLength: 1, maxLength: 3 },
);

test('under any traffic and delays, no save, restart, hot reload or replay loses or repeats a dispatch', async () => {
  const runs = propertyRuns(7, 40);
  let savesWithDispatches = 0;
  await fc.assert(
    fc.asyncProperty(traffic, interruptions, async (rules, script) => {
      const { t, parts, sims, expectNothingLost } = await startMine(rules);
      for (const { delay, ticks, kind } of script) {
        t.messageDelay = delay;
        await t.step(ticks);
        const recording = t.engine.record();
        const save = await t.stepUntil(t.engine.snapshot());
        savesWithDispatches += +hasDispatches(save);
        if (kind === 'restore') await t.stepUntil(t.engine.restore(save));
        const replay = openReplay(await t.stepUntil(recording.stop()), sims).play();
        expect(replay).toMatchObject({ divergence: undefined, hash: replay.recordedHash });
        if (kind !== 'restore') await t.stepUntil(kind === 'restart' ? t.engine.restart(save) : reloadSim(parts));
      }
      // A world that waited for a dispatch must go on, as one that never stopped does.
      const { tick } = t.world.time;
      await t.stepUntil(() => t.world.time.tick > tick + 1, 60);
      await expectNothingLost();
      t.engine.dispose();
    }),
    runs,
  );
  expect(savesWithDispatches).toBeGreaterThan(runs.numRuns / 2);
});

test('a save made as a restored scene starts loses none of the first save’s dispatches', async () => {
  const rules = { every: 1, wait: false, transport: 'shared' };
  let again;
  const { t, expectNothingLost } = await startMine(rules, (engine) => (again ??= engine.snapshot()));
  t.messageDelay = 2;
  await t.step(5);
  const save = await t.stepUntil(t.engine.snapshot());
  expect(hasDispatches(save)).toBe(true);
  await t.stepUntil(t.engine.restore(save));
  await t.stepUntil(t.engine.restore(await t.stepUntil(again)));
  await expectNothingLost();
  t.engine.dispose();
});

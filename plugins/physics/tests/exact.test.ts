import fc from 'fast-check';
import { Character, Joint, Physics, RigidBody } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import { Transform } from 'triptych-engine/shared';
import { loadReplay } from 'triptych-engine/testing';
import { expect, it, vi } from 'vitest';
import { reloadSim } from '../../../main-thread/snapshots/recovery/reload-sim.ts';
import { readFile, writeFile } from '../../../shared/snapshots/file.ts';
import { saveFormat } from '../../../shared/snapshots/save-format.ts';
import { expectSameSave } from '../../../tooling/test-support/expect-same-save.ts';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';
import { createRandomPhysics, Heard } from '../../../tooling/test-support/random-physics.ts';
import { near, startPhysics } from '../../../tooling/test-support/start-physics.ts';
import { startSim } from '../../../tooling/test-support/start-sim.ts';

const story = fc.record({
  seed: fc.nat(),
  rate: fc.constantFrom(0.02, 0.3, 1),
  transport: fc.constantFrom('shared', 'transfer'),
  scale: fc.constantFrom(1, 1, 0.5, 3),
  before: fc.integer({ min: 0, max: 200 }),
  after: fc.integer({ min: 1, max: 60 }),
});

async function start({ rate, seed, transport, scale = 1 }) {
  const t = await startSim({}, { sims: [createRandomPhysics(rate)], seed, transport });
  t.engine.time.scale = scale;
  return t;
}

it('goes on after a restore at any tick with the same bytes as if it had never stopped', async () => {
  const runs = propertyRuns(7, 40);
  const seen = { joints: 0, sleeping: 0, ended: 0 };
  await fc.assert(
    fc.asyncProperty(story, async (given) => {
      const t = await start(given);
      await t.step(given.before);
      const save = await t.engine.snapshot();
      seen.joints += +(t.world.use(physics).stats().joints > 0);
      seen.sleeping += +t.world.query(RigidBody).some((e) => t.world.get(e, RigidBody).sleeping);
      seen.ended += +(t.world.resource(Heard).ended > 0);
      await t.step(given.after);

      const later = await start({ ...given, seed: 5 });
      await later.step(3);
      await later.engine.restore(save);
      expectSameSave(await later.engine.snapshot(), save);
      await later.step(given.after);
      expectSameSave(await later.engine.snapshot(), await t.engine.snapshot());
      for (const { engine } of [t, later]) engine.dispose();
    }),
    runs,
  );
  for (const [what, times] of Object.entries(seen))
    expect(times, `saves with ${what}`).toBeGreaterThan(runs.numRuns / 20);
});

it('replays to the same hashes, and keeps bodies in flight through a hot reload', async () => {
  await fc.assert(
    fc.asyncProperty(story, async (given) => {
      const [t, reloaded] = [await start(given), await start(given)];
      for (const { step } of [t, reloaded]) await step(given.before);
      await reloadSim(reloaded.parts);
      const recording = t.engine.record();
      for (const { step } of [t, reloaded]) await step(given.after);
      const replay = await loadReplay(await recording.stop(), [createRandomPhysics(given.rate)]);

      expect(replay.play()).toMatchObject({ divergence: undefined, ticks: given.after });
      replay.dispose();
      expectSameSave(await reloaded.engine.snapshot(), await t.engine.snapshot());
      for (const { engine } of [t, reloaded]) engine.dispose();
    }),
    propertyRuns(7, 8),
  );
});

it.each([
  ['are of another version', (state) => (state.rapierVersion = '0.19.3')],
  ['are cut short', (state) => (state.bytes = state.bytes.slice(0, 1000))],
])('opens a save whose Rapier bytes %s from its components, and says that it is not exact', async (_, spoil) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const t = await startPhysics();
  t.floor();
  const thrown = t.crate([0, 9, 0], RigidBody({ velocity: [2, 5, 0], angularVelocity: [0, 1, 0] }));
  const swung = t.crate([12, 9, 0], Joint({ type: 'hinge', anchorA: [-2, 0, 0], axis: [0, 0, 1] }));
  const hero = t.place([-5, 0, 0], Character({ move: [0, 0, 2] }));
  await t.step(20);
  const save = readFile(saveFormat, await t.engine.snapshot());
  await t.step(30);
  const poses = () => [thrown, swung, hero].map((e) => Object.values(t.world.get(e, Transform)));
  const [expected, stats] = [poses(), t.api().stats()];

  spoil(save.world.plugins.find(({ name }) => name === 'physics').state);
  await t.engine.restore(writeFile(saveFormat, save));
  await t.step(30);
  expect(poses()).toEqual(near(expected));
  expect(t.api().stats()).toEqual({ ...stats, memoryBytes: expect.any(Number) });
  expect(t.world.resource(Physics).exact).toBe(false);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/no longer exactly/));
  warn.mockRestore();
});

/** `npm run test:release` makes the long run. */
const swapCount = import.meta.env.MODE === 'release' ? 1000 : 50;

it(`keeps Rapier's memory flat over ${swapCount} scene swaps and ${swapCount / 10} hot reloads`, async () => {
  const t = await start({ rate: 1, seed: 1 });
  const memory = () => t.world.use(physics).stats().memoryBytes;
  async function cycle(swaps) {
    for (let swap = 1; swap <= swaps; swap++) {
      await t.engine.scenes.load('demo/level');
      await t.step(2);
      if (swap % 10 === 0) await reloadSim(t.parts);
    }
  }
  await cycle(20);
  const before = memory();
  await cycle(swapCount);
  expect(memory()).toBe(before);
});

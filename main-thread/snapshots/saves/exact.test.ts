import fc from 'fast-check';
import { createTestEngine, openReplay } from 'triptych-engine/testing';
import { expect, test } from 'vitest';
import { readFile } from '../../../shared/snapshots/file.ts';
import { saveFormat } from '../../../shared/snapshots/save-format.ts';
import { expectSameSave } from '../../../tooling/test-support/expect-same-save.ts';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';
import { createRandomGame, moves, playMoves } from '../../../tooling/test-support/random-game.ts';
import { createTestRig } from '../../../tooling/testing/create-test-engine.ts';
import { reloadSim } from '../recovery/reload-sim.ts';

const script = fc.array(fc.tuple(fc.constantFrom(...Object.keys(moves)), fc.integer({ min: 0, max: 6 })), {
  minLength: 4,
  maxLength: 12,
});
const story = fc.record({
  seed: fc.nat(),
  rules: fc.record({ churn: fc.constantFrom(1, 3, 25), capacity: fc.constantFrom(12, 40) }),
  transport: fc.constantFrom('shared', 'transfer'),
  before: script,
  after: script,
});

const isHeld = (played) => played.findLast(([move]) => move === 'press' || move === 'release')?.[0] === 'press';

test('a restored game goes on with the same bytes and trigger calls as one that never stopped', async () => {
  const runs = propertyRuns(7, 60);
  const seen = { overlap: 0, cooldown: 0, reuse: 0, retired: 0 };
  await fc.assert(
    fc.asyncProperty(story, async ({ seed, rules, transport, before, after }) => {
      const [calls, laterCalls] = [[], []];
      const t = await createTestEngine({ ...createRandomGame({ ...rules, calls }), seed, transport });
      await playMoves(t, before);
      const save = await t.engine.snapshot();
      calls.length = 0;
      await playMoves(t, after);

      // Another engine, with another seed, clock and history.
      const later = await createTestEngine({
        ...createRandomGame({ ...rules, calls: laterCalls }),
        seed: 5,
        transport,
      });
      await later.step(3);
      if (isHeld(before)) later.input.press('D');
      await later.engine.restore(save);
      expectSameSave(await later.engine.snapshot(), save);
      laterCalls.length = 0;
      await playMoves(later, after);

      expect(laterCalls).toEqual(calls);
      expectSameSave(await later.engine.snapshot(), await t.engine.snapshot());
      for (const { engine } of [t, later]) engine.dispose();

      const { world } = readFile(saveFormat, save);
      const trigger = (name) =>
        world.components.find((one) => one.name === 'Trigger')?.fields.find((one) => one.name === name).column ?? [];
      const isCooling = (count, row) =>
        count > 0 && world.time.elapsed - trigger('lastTriggered')[row] < trigger('cooldown')[row];
      seen.overlap += +(world.plugins.find(({ name }) => name === 'engine.triggers').state.overlaps.length > 0);
      seen.cooldown += +trigger('triggerCount').some(isCooling);
      seen.reuse += +world.generations.some((generation) => generation >= 10);
      seen.retired += +(world.retired.length > 0);
    }),
    runs,
  );
  for (const [moment, times] of Object.entries(seen))
    expect(times, `saves made with ${moment}`).toBeGreaterThan(runs.numRuns / 15);
});

test('a recording replays to the same hashes and trigger calls, through scene loads and restores', async () => {
  await fc.assert(
    fc.asyncProperty(story, fc.boolean(), async ({ seed, rules, transport, before, after }, restores) => {
      const [calls, replayed] = [[], []];
      const t = await createTestEngine({ ...createRandomGame({ ...rules, calls }), seed, transport });
      await playMoves(t, before);
      const save = await t.engine.snapshot();
      calls.length = 0;
      const recording = t.engine.record();
      await playMoves(t, after);
      await (restores ? t.engine.restore(save) : t.engine.scenes.load('demo/level'));
      await playMoves(t, before);
      const file = await recording.stop();
      t.engine.dispose();

      const result = openReplay(file, createRandomGame({ ...rules, calls: replayed }).sims).play();
      expect(result.divergence).toBeUndefined();
      expect(result.hash).toBe(result.recordedHash);
      expect(replayed).toEqual(calls);
    }),
    propertyRuns(7, 15),
  );
});

test('a game that moves to a new sim goes on as one that did not', async () => {
  await fc.assert(
    fc.asyncProperty(story, async ({ seed, rules, transport, before, after }) => {
      const saves = [];
      for (const reloads of [false, true]) {
        const { test: t, parts } = await createTestRig({ ...createRandomGame(rules), seed, transport });
        await playMoves(t, before);
        if (reloads) await reloadSim(parts);
        await playMoves(t, after);
        saves.push(await t.engine.snapshot());
        t.engine.dispose();
      }
      expectSameSave(saves[1], saves[0]);
    }),
    propertyRuns(7, 15),
  );
});

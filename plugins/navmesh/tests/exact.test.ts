import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { defineGame } from 'triptych-engine';
import { Agent, NavSettings, Obstacle } from 'triptych-engine/navmesh';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Transform } from 'triptych-engine/shared';
import { loadReplay } from 'triptych-engine/testing';
import { expect, it } from 'vitest';
import { reloadSim } from '../../../main-thread/snapshots/recovery/reload-sim.ts';
import { block, ground } from '../../../tooling/test-support/block-levels.ts';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';
import { createRandomNavMesh } from '../../../tooling/test-support/random-navmesh.ts';
import { bakeBlocks, fortMesh, point, startNavMesh } from '../../../tooling/test-support/start-navmesh.ts';
import { expectSameSave } from '../../../tooling/test-support/expect-same-save.ts';
import { startSim } from '../../../tooling/test-support/start-sim.ts';

const story = fc.record({
  seed: fc.nat(),
  rate: fc.constantFrom(0.2, 1),
  transport: fc.constantFrom('shared', 'transfer'),
  scale: fc.constantFrom(1, 0.5, 3),
  searches: fc.constantFrom(1, 8, 40),
  before: fc.integer({ min: 60, max: 300 }),
  after: fc.integer({ min: 1, max: 60 }),
});

async function start({ rate, seed, transport, scale = 1, searches = 8 }) {
  const t = await startSim({}, { sims: [createRandomNavMesh(rate)], seed, transport });
  t.engine.time.scale = scale;
  t.world.resource(NavSettings).searchesPerTick = searches;
  return t;
}

/** Has the plugin forget all that it keeps between worlds, by giving it other layouts to keep. */
async function emptyCaches() {
  const t = await startNavMesh();
  for (let i = 0; i < 6; i++) {
    t.world.spawn(Transform({ x: i }), Obstacle());
    t.api().stats();
  }
  t.engine.dispose();
}

it('goes on after a restore at any tick, with cold caches, with the same bytes as if it had never stopped', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(story, async (given) => {
      const t = await start(given);
      await t.step(given.before);
      const save = await t.engine.snapshot();
      for (const agent of t.world.query(Agent)) {
        const { link, status } = t.world.get(agent, Agent);
        seen.add(link ? 'on a link' : status);
      }
      await t.step(given.after);

      await emptyCaches();
      const later = await start({ ...given, seed: 5 });
      await later.engine.restore(save);
      expectSameSave(await later.engine.snapshot(), save);
      await later.step(given.after);
      expectSameSave(await later.engine.snapshot(), await t.engine.snapshot());
      for (const { engine } of [t, later]) engine.dispose();
    }),
    propertyRuns(7, 36),
  );
  expect(seen).toEqual(new Set(['arrived', 'idle', 'moving', 'offMesh', 'on a link', 'unreachable']));
});

it('replays to the same hashes, and walks on through a hot reload and through queries as if there were none', async () => {
  await fc.assert(
    fc.asyncProperty(story, async (given) => {
      const [t, other] = [await start(given), await start(given)];
      for (const { step } of [t, other]) await step(given.before);
      await reloadSim(other.parts);
      const recording = t.engine.record();
      await t.step(given.after);
      for (let tick = 0; tick < given.after; tick++) {
        other.world.use(navmesh).findPath(point(-7, 0, -7), point(tick / 10, 0, 7));
        await other.step(1);
      }
      const replay = await loadReplay(await recording.stop(), [createRandomNavMesh(given.rate)]);
      expect(replay.play()).toMatchObject({ divergence: undefined, ticks: given.after });
      replay.dispose();
      expectSameSave(await other.engine.snapshot(), await t.engine.snapshot());
      for (const { engine } of [t, other]) engine.dispose();
    }),
    propertyRuns(7, 9),
  );
});

it('is not changed by obstacles that come and go between two ticks', async () => {
  const saves = [];
  for (const count of [0, 6]) {
    const t = await startNavMesh(undefined, { seed: 1 });
    t.agent([3, 0, -16], { goal: [0, 0, 0] });
    await t.step(30);
    const box = t.world.spawn(Transform(), Obstacle());
    for (let x = 0; x < count; x++) {
      t.world.set(box, Transform, { x });
      t.api().stats();
    }
    t.world.set(box, Transform, { x: 0 });
    t.world.despawn(box);
    await t.step(1);
    saves.push(await t.engine.snapshot());
  }
  expectSameSave(...saves);
});

it('comes to the same end again after a rewind', async () => {
  const games = [defineGame({ id: 'demo', scenes: [{ id: 'demo/level', rewind: true }] })];
  const t = await startSim({}, { games, sims: [createRandomNavMesh(1)], seed: 3 });
  const agents = () =>
    t.world.query(Agent).map((agent) => [t.world.get(agent, Transform), t.world.get(agent, Agent).status]);
  await t.step(150);
  const expected = agents();
  await t.engine.rewind(1);
  expect(t.world.time.tick).toBeLessThan(100);
  await t.step(150 - t.world.time.tick);
  expect(agents()).toEqual(expected);
});

const startWithAsset = (bytes) => {
  const url = `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
  const game = defineGame({ id: 'demo', scenes: [{ id: 'demo/level', assets: { paths: { url, type: 'bytes' } } }] });
  return startSim(
    { plugins: [navmesh], scenes: { 'demo/level': (world) => world.use(navmesh).setMesh('paths') } },
    { games: [game] },
  );
};

it("names an asset's mesh in a save, which opens with the mesh as it is then", async () => {
  const t = await startWithAsset(fortMesh());
  const agent = t.world.spawn(Transform({ x: 5, z: 16 }), Agent({ goal: [5, 0, 0] }));
  await t.step(30);
  const save = await t.engine.snapshot();
  expect(save.length).toBeLessThan(fortMesh().length / 2);

  const rebaked = await startWithAsset(bakeBlocks([ground(18), block(-3, 8, 3, 9)]));
  await rebaked.engine.restore(save);
  await rebaked.step(330);
  expect(rebaked.world.get(agent, Agent).status).toBe('arrived');
});

it('keeps a mesh that was replaced just before the save', async () => {
  const t = await startNavMesh();
  t.agent([5, 0, 14], { goal: [5, 0, 0] });
  await t.step(10);
  t.api().setMesh(bakeBlocks([ground(15)]));
  const save = await t.engine.snapshot();
  await t.step(20);
  const expected = await t.engine.snapshot();
  await t.engine.restore(save);
  await t.step(20);
  expectSameSave(await t.engine.snapshot(), expected);
});

// Neither file is ever made again. The save has agents in mid-route and on a link, and an obstacle.
it('opens a stored mesh and a stored save', async () => {
  const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  const t = await startNavMesh(read('version-1.navmesh'));
  expect(t.api().findPath(point(0, 0, -16), point(9.5, 3, 0))).toMatchObject({
    complete: true,
    length: expect.closeTo(70, -1),
  });
  await t.engine.restore(read('version-1.save'));
  const agents = t.world.query(Agent);
  expect(agents.map((agent) => t.world.get(agent, Agent).link !== null)).toEqual([true, false, false]);
  await t.step(600);
  expect(agents.map(t.status)).toEqual(['arrived', 'arrived', 'unreachable']);
});

import { Agent, Obstacle } from 'triptych-engine/navmesh';
import { Transform } from 'triptych-engine/shared';
import { expect, it } from 'vitest';
import { block, fort, ground, isInside } from '../../../tooling/test-support/block-levels.ts';
import { bakeBlocks, point, startNavMesh } from '../../../tooling/test-support/start-navmesh.ts';
import { near } from '../../../tooling/test-support/start-physics.ts';

/** The least distance between any two, of which 0.7 is touching. */
function closest(places) {
  const sorted = places.toSorted((a, b) => a[0] - b[0]);
  let least = Infinity;
  sorted.forEach(([x, y, z], i) => {
    for (let j = i + 1; j < sorted.length && sorted[j][0] - x < least; j++) {
      least = Math.min(least, Math.hypot(sorted[j][0] - x, sorted[j][1] - y, sorted[j][2] - z));
    }
  });
  return least;
}

const speedOf = (t, agent) => Math.hypot(...t.world.get(agent, Agent).velocity);

it('2,000 agents press on a closed gate and then through its 3 m gap, and none is in a wall or on top of another', async () => {
  // A wall 20 cm thick runs along z = 0.
  const walls = [block(-30, -0.1, -1.5, 0.1), block(1.5, -0.1, 30, 0.1)];
  const t = await startNavMesh(bakeBlocks([ground(30), ...walls]), { capacity: 2100 });
  const gate = t.world.spawn(Transform({ y: 1 }), Obstacle({ size: [3, 2, 0.1] }));
  const agents = Array.from({ length: 2000 }, (_, i) =>
    t.agent([((i % 64) - 32) * 0.8, 0, 1 + Math.floor(i / 64) * 0.8], { goal: [0, 0, -20], speed: 4 + (i % 3) }),
  );
  const { x, z } = t.world.columns(Transform);
  const faults = [];

  async function run(ticks, gap) {
    for (let tick = 0; tick < ticks; tick++) {
      await t.step(1);
      // The wall and its margins are wider than any step, so none can be on the far side without first being here.
      for (const agent of agents) if (Math.abs(z[agent]) < 0.3 && Math.abs(x[agent]) >= gap) faults.push(t.at(agent));
      if (tick % 60 === 59) expect(closest(agents.map(t.at))).toBeGreaterThan(0.55);
    }
  }

  await run(300, 0);
  expect(agents.filter((agent) => z[agent] < 0 || t.status(agent) !== 'unreachable')).toEqual([]);
  t.world.despawn(gate);
  await run(360, 1.5);
  expect(faults).toEqual([]);
  expect(agents.filter((agent) => z[agent] < 0).length).toBeGreaterThan(70);
});

it('a crowd that has packed round its goal comes to rest', async () => {
  const t = await startNavMesh(undefined, { capacity: 300 });
  const agents = Array.from({ length: 150 }, (_, i) =>
    t.agent([(i % 30) - 15, 0, 14 + Math.floor(i / 30)], { goal: [0, 0, 0], stopDistance: 1.5, speed: 5 }),
  );
  await t.step(1500);
  const places = agents.map(t.at);
  expect(places.filter(([x, , z]) => Math.hypot(x, z) > 9 || isInside(fort(), point(x, 0, z)))).toEqual([]);
  expect(closest(places)).toBeGreaterThan(0.6);
  expect(agents.reduce((sum, agent) => sum + speedOf(t, agent), 0) / 150).toBeLessThan(0.2);
  expect(agents.filter((agent) => t.status(agent) === 'arrived').length).toBeGreaterThan(8);
});

it('a hundred that are spawned on one spot spread out', async () => {
  const t = await startNavMesh();
  const agents = Array.from({ length: 100 }, () => t.agent([0, 0, 0]));
  await t.step(180);
  expect(closest(agents.map(t.at))).toBeGreaterThan(0.6);
});

it('two that meet head on pass each other', async () => {
  const t = await startNavMesh();
  const agents = [-1, 1].map((side) => t.agent([side * 4, 0, 16], { goal: [side * -4, 0, 16] }));
  for (let tick = 0; tick < 220; tick++) {
    await t.step(1);
    expect(closest(agents.map(t.at))).toBeGreaterThan(0.55);
  }
  expect(agents.map(t.status)).toEqual(['arrived', 'arrived']);
});

it('two crowds pass each other in the gap', async () => {
  const t = await startNavMesh();
  const [entering, leaving] = [1, -1].map((way) =>
    Array.from({ length: 30 }, (_, i) =>
      t.agent([(i % 6) - 4, 0, 11.5 + way * (2 + i / 6)], { goal: way > 0 ? [0, 0, -5] : [-16, 0, 16] }),
    ),
  );
  await t.step(1500);
  expect([entering.filter((agent) => t.at(agent)[2] > 5), leaving.filter((agent) => t.at(agent)[0] > -8)]).toEqual([
    [],
    [],
  ]);
});

it('an agent walks round one that is stopped, and shoves an idle one aside in a doorway', async () => {
  const t = await startNavMesh(bakeBlocks([ground(6), block(-6, -1, -0.65, 1), block(0.65, -1, 6, 1)]));
  const [stopped, idle] = [t.agent([0, 0, 3], { stopped: true }), t.agent([0, 0, 0])];
  const agent = t.agent([0, 0, 5], { goal: [0, 0, -4] });
  await t.walk(agent);
  expect([t.status(agent), t.at(stopped)]).toEqual(['arrived', [0, 0, 3]]);
  expect(t.at(idle)[2]).toBeLessThan(-0.1);
});

it('agents on two floors do not meet', async () => {
  const t = await startNavMesh();
  const agents = [0, 3].map((y) => t.agent([9.5, y, 0]));
  await t.step(10);
  expect(agents.map(t.at)).toEqual([near([9.5, 0, 0]), near([9.5, 3, 0])]);
});

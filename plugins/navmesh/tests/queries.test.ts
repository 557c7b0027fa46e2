import fc from 'fast-check';
import { Agent, NavLink, NavMeshDebug, NavSettings, Obstacle } from 'triptych-engine/navmesh';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Transform, vec3 } from 'triptych-engine/shared';
import { expect, it } from 'vitest';
import { ground } from '../../../tooling/test-support/block-levels.ts';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';
import { bakeBlocks, point, startNavMesh } from '../../../tooling/test-support/start-navmesh.ts';
import { near } from '../../../tooling/test-support/start-physics.ts';
import { coded, startSim } from '../../../tooling/test-support/start-sim.ts';

const between = (min, max) => fc.integer({ min: min * 8, max: max * 8 }).map((eighths) => eighths / 8);
const boxes = fc.array(
  fc.record({
    x: between(-6, 6),
    z: between(-6, 6),
    long: between(0, 5),
    yaw: fc.constantFrom(0, 0, Math.PI / 2, Math.PI / 4, 0.3, 2),
  }),
  { minLength: 1, maxLength: 10 },
);

function place(t, list) {
  for (const old of t.world.query(Obstacle)) t.world.despawn(old);
  for (const { x, z, long, yaw } of list)
    t.world.setEuler(t.world.spawn(Transform({ x, z }), Obstacle({ size: [long + 0.5, 2, 0.5] })), 0, yaw);
}

it('finds paths among any obstacles that are as short as a search of every pair of corners finds', async () => {
  const t = await startNavMesh(bakeBlocks([ground(12)]));
  const api = t.api();
  fc.assert(
    fc.property(boxes, (list) => {
      place(t, list);
      // Each box's corners, just outside the margin that the mesh keeps.
      const corners = list.flatMap(({ x, z, long, yaw }) =>
        [0, 1, 2, 3].map((i) => {
          const [u, v] = [(i & 1 ? 1 : -1) * (long / 2 + 0.62), i & 2 ? 0.62 : -0.62];
          return point(x + u * Math.cos(yaw) + v * Math.sin(yaw), 0, z - u * Math.sin(yaw) + v * Math.cos(yaw));
        }),
      );
      const nodes = [api.randomPoint(), api.randomPoint(), ...corners.filter((corner) => api.nearestPoint(corner, 0))];
      const best = nodes.map((_, i) => (i ? Infinity : 0));
      for (const open = new Set(nodes.keys()); open.size > 0;) {
        const from = [...open].reduce((a, b) => (best[b] < best[a] ? b : a));
        open.delete(from);
        for (const to of open) {
          if (api.canWalkStraight(nodes[from], nodes[to]))
            best[to] = Math.min(best[to], best[from] + vec3.distance(nodes[from], nodes[to]));
        }
      }

      const { points, length } = api.findPath(nodes[0], nodes[1]);
      const legs = points.slice(1).map((to, i) => [points[i], to]);
      expect(legs.reduce((sum, [a, b]) => sum + vec3.distance(a, b), 0)).toBeCloseTo(length, 2);
      if (best[1] < Infinity)
        expect([length <= best[1] + 0.01, vec3.distance(points.at(-1), nodes[1])]).toEqual([true, near(0)]);
      const along = legs.flatMap(([a, b]) =>
        Array.from({ length: 20 }, (_, i) => vec3.lerp(vec3.create(), a, b, i / 20)),
      );
      expect(along.filter((each) => !api.nearestPoint(each, 0))).toEqual([]);
    }),
    propertyRuns(7, 180),
  );
});

it('has an agent reach any place that a path leads to, among any obstacles', async () => {
  const t = await startNavMesh();
  t.engine.time.scale = 2;
  await fc.assert(
    fc.asyncProperty(boxes, async (list) => {
      place(t, list);
      const from = t.api().randomPoint({ from: point(0, 0, 9), radius: 12 });
      const to = t.api().randomPoint({ from, radius: 12 });
      const agent = t.agent(Object.values(from), { goal: Object.values(to), speed: 8, acceleration: 60 });
      await t.walk(agent, 30 + (t.api().findPath(from, to).length / 8) * 30 * 1.5);
      expect(t.status(agent)).toBe('arrived');
      t.world.despawn(agent);
    }),
    propertyRuns(7, 75),
  );
});

it('gives a path with heights, a part of one to a closed place, and none from off the mesh', async () => {
  const t = await startNavMesh();
  const path = t.api().findPath(point(0, 0, 8), point(9.5, 3, 0));
  expect(path).toMatchObject({ complete: true, length: near(16, 0.6) });
  expect(path.points.map(({ y }) => Math.round(y))).toEqual([0, ...path.points.slice(1).map(() => 3)]);
  t.gate();
  expect(t.api().findPath(point(0, 0, 18), point(0, 0, 9))).toEqual({
    points: [point(0, 0, 18), { x: near(0), y: 0, z: near(12.05) }],
    length: near(5.95),
    complete: false,
  });
  expect(t.api().findPath(point(0, 30, 0), point(0, 0, 0))).toBeUndefined();
});

it('finds the nearest point, on the right floor', async () => {
  const { nearestPoint } = (await startNavMesh()).api();
  expect([nearestPoint(point(9.5, 1, 0)), nearestPoint(point(9.5, 4, 0))]).toEqual([
    point(9.5, 0, 0),
    point(9.5, 3, 0),
  ]);
  expect(nearestPoint(point(500, 0, 3))).toEqual({ x: near(19.5, 0.2), y: 0, z: near(3, 0.5) });
  expect([nearestPoint(point(25, 0, 3), 5), nearestPoint(point(0, 1, 0), 0.5)]).toEqual([undefined, undefined]);
});

it('tells a straight walk from one through a wall, off a ledge or to another floor', async () => {
  const { canWalkStraight } = (await startNavMesh()).api();
  const from = point(0, 0, 0);
  expect([point(0, 0, 18), point(9.5, 0, 0)].map((to) => canWalkStraight(from, to))).toEqual([true, true]);
  expect([point(8, 0, 18), point(9.5, 3, 0), point(0, 9, 0)].map((to) => canWalkStraight(from, to))).toEqual([
    false,
    false,
    false,
  ]);
  expect([canWalkStraight(point(0, 0, 8), point(9.5, 3, 8)), canWalkStraight(point(9.5, 3, 0), from)]).toEqual([
    true,
    false,
  ]);
});

it("draws random points evenly from the world's seed, within reach", async () => {
  const draw = async (seed, options, count = 1) => {
    const t = await startNavMesh(undefined, { seed });
    t.gate();
    return Array.from({ length: count }, () => t.api().randomPoint(options));
  };
  expect(await draw(1)).toEqual(await draw(1));
  expect(await draw(1)).not.toEqual(await draw(2));
  const points = await draw(1, { from: point(0, 0, 14), radius: 5 }, 600);
  expect(points.filter(({ x, z }) => z < 12 || Math.hypot(x, z - 14) > 5.01)).toEqual([]);
  expect(points.filter(({ x }) => x > 0).length).toEqual(near(300, 40));
  expect(points.filter(({ x, z }) => Math.hypot(x, z - 14) < 1.5).length).toEqual(near(76, 25));
  expect(await draw(1, { from: point(0, 0, 14), radius: 0 })).toEqual([{ x: near(0), y: 0, z: near(14) }]);
  expect(await draw(1, { from: point(0, 50, 0) })).toEqual([undefined]);
});

it('draws the mesh and the routes only while asked to', async () => {
  const t = await startNavMesh();
  t.agent([5, 0, 16], { goal: [5, 0, 0] });
  const lines = async (switches) => {
    Object.assign(t.world.resource(NavMeshDebug), switches);
    await t.step(1);
    return t.picture().holes.filter(({ geometry }) => geometry === 'navmesh.line').length;
  };
  expect(await lines({})).toBe(0);
  expect(await lines({ routes: true })).toBe(
    t
      .api()
      .findPath(point(5, 0, 16), point(5, 0, 0))
      .points.slice(1, 5).length,
  );
  expect(await lines({ routes: false, mesh: true })).toBeGreaterThan(t.api().stats().polygons * 2);
  expect(await lines({ mesh: false })).toBe(0);
});

it('refuses bad values where they are given', async () => {
  const t = await startNavMesh();
  const { findPath, nearestPoint, randomPoint } = t.api();
  for (const [call, code, message] of [
    [() => t.agent([0, 0, 0], { speed: -1 }), 'BAD_VALUE', /Agent.speed must be from 0 to/],
    [() => t.agent([0, 0, 0], { acceleration: 0 }), 'BAD_VALUE', /Agent.acceleration must be above 0/],
    [() => t.agent([0, 0, 0], { goal: [1e9, 0, 0] }), 'BAD_VALUE', /Agent.goal must be within/],
    [() => t.world.spawn(Obstacle({ size: [1, -1, 1] })), 'BAD_VALUE', /Obstacle.size/],
    [() => t.world.spawn(Agent(), Obstacle()), 'BAD_VALUE', /An Agent cannot be an Obstacle/],
    [() => t.world.add(t.agent([0, 0, 0]), Obstacle()), 'BAD_VALUE', /An Agent cannot be an Obstacle/],
    [() => t.world.add(t.gate(), Agent()), 'BAD_VALUE', /An Agent cannot be an Obstacle/],
    [() => t.world.spawn(NavLink({ to: [Infinity, 0, 0] })), 'BAD_VALUE', /NavLink.to/],
    [() => findPath([0, 0, 0], point(0, 0, 0)), 'BAD_ARGUMENT', /`from` must be \{ x, y, z \}/],
    [() => nearestPoint(point(0, 0, 0), NaN), 'BAD_ARGUMENT', /`maxDistance`/],
    [() => randomPoint({ radius: 3 }), 'BAD_ARGUMENT', /needs a `from`/],
  ]) {
    expect(call).toThrow(coded(code, message));
  }
  const bare = await startSim({ plugins: [navmesh] });
  expect(() => bare.world.use(navmesh).randomPoint()).toThrow(coded('BAD_NAVMESH', /Call `setMesh` first/));
});

it.each([
  [/Agent of entity 1 needs numbers/, (world) => (world.columns(Agent).speed[1] = -1)],
  [/Obstacle of entity 2 has a size/, (world) => (world.columns(Obstacle).size[6] = 1e20)],
  [/searchesPerTick must be 1 or more/, (world) => (world.resource(NavSettings).searchesPerTick = 0)],
])('halts on a bad number that no setter saw: %s', async (message, write) => {
  const t = await startNavMesh();
  t.agent([0, 0, 0]);
  t.gate();
  write(t.world);
  await expect(t.step(1)).rejects.toThrow(message);
});

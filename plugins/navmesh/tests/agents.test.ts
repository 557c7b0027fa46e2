import { Agent, NavLink, NavSettings, Obstacle } from 'triptych-engine/navmesh';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Parent, Transform, vec3, Velocity } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { block, fort, ground, isInside } from '../../../tooling/test-support/block-levels.ts';
import { bakeBlocks, point, startNavMesh } from '../../../tooling/test-support/start-navmesh.ts';
import { near } from '../../../tooling/test-support/start-physics.ts';
import { startSim } from '../../../tooling/test-support/start-sim.ts';

const walls = fort();
const inWalls = (trail) => trail.filter((at) => isInside(walls, point(...at)));
const forward = (t, agent) => Object.values(vec3.rotate(vec3.create(), point(0, 0, 1), t.world.worldRotation(agent)));

describe('an agent', () => {
  it('walks straight to its goal at its speed, facing its way, and stops there', async () => {
    const t = await startNavMesh();
    const agent = t.agent([-15, 0, 16], { goal: [15, 0, 16], speed: 5 });
    await t.step(60);
    expect(t.world.get(agent, Agent)).toMatchObject({
      status: 'moving',
      velocity: near([5, 0, 0]),
      distance: near(25.7, 0.2),
    });
    expect(forward(t, agent)).toEqual(near([1, 0, 0]));
    const trail = await t.walk(agent);
    expect(trail.filter(([, y, z]) => y !== 0 || Math.abs(z - 16) > 1e-3)).toEqual([]);
    expect([t.status(agent), t.at(agent)]).toEqual(['arrived', near([14.9, 0, 16])]);
  });

  it('is idle with no goal, and stands where it is while it is stopped', async () => {
    const t = await startNavMesh();
    const agent = t.agent([0, 0.5, 16]);
    await t.step(2);
    expect([t.status(agent), t.at(agent)]).toEqual(['idle', [0, 0, 16]]);
    t.world.set(agent, Agent, { goal: [5, 0, 16], stopped: true, turnSpeed: 0 });
    await t.step(20);
    expect([t.status(agent), t.at(agent)]).toEqual(['idle', [0, 0, 16]]);
    t.world.set(agent, Agent, { stopped: false });
    await t.walk(agent);
    expect([t.status(agent), forward(t, agent)]).toEqual(['arrived', [0, 0, 1]]);
  });

  it('goes round the walls and in at the gap, in little more than the time of the shortest path', async () => {
    const t = await startNavMesh();
    const agent = t.agent([3, 0, -16], { goal: [0, 0, 0], speed: 6 });
    const { length } = t.api().findPath(point(3, 0, -16), point(0, 0, 0));
    const trail = await t.walk(agent);
    expect([t.status(agent), inWalls(trail)]).toEqual(['arrived', []]);
    expect(trail.length / 60).toBeLessThan((length / 6) * 1.12);
  });

  it.each([
    ['stairs', -8],
    ['ramp', 8],
  ])('climbs the %s to a walkway, from right under it, with its feet on the floor', async (_, z) => {
    const t = await startNavMesh();
    const agent = t.agent([9.5, 0, z / 2], { goal: [9.5, 3, z / 2] });
    const trail = await t.walk(agent);
    expect([t.status(agent), t.at(agent), inWalls(trail)]).toEqual(['arrived', near([9.5, 3, z / 2], 0.11), []]);
    const floorAt = (x) => (z < 0 ? (x - 3.35) / 1.5 : (x - 2) / 2);
    const climb = trail.filter(([x, y]) => y > 0.5 && x < 7.5);
    expect(climb.length).toBeGreaterThan(40);
    expect(climb.filter(([x, y]) => Math.abs(y - floorAt(x)) > 0.25)).toEqual([]);
  });

  it('follows a moving entity, also through a jump, and goes back to its goal when that is despawned', async () => {
    const t = await startNavMesh();
    const hero = t.world.spawn(Transform({ x: -15, y: 1.5, z: 16 }), Velocity({ x: 2 }));
    const agent = t.agent([-16, 0, 5], { target: hero, goal: [-16, 0, 5], speed: 5, stopDistance: 1 });
    await t.step(400);
    expect(t.at(hero)[0] - t.at(agent)[0]).toEqual(near(1.1, 0.3));
    t.world.remove(hero, Velocity);
    await t.walk(agent);
    expect([t.status(agent), forward(t, agent)]).toEqual(['arrived', near([1, 0, 0], 0.1)]);
    t.world.despawn(hero);
    await t.walk(agent);
    expect(vec3.distance(point(...t.at(agent)), point(-16, 0, 5))).toEqual(near(1));
  });

  it('does not arrive through a wall', async () => {
    const t = await startNavMesh();
    const agent = t.agent([-6, 0, 12.5], { goal: [-6, 0, 10.5], stopDistance: 2.5 });
    await t.walk(agent);
    expect(t.at(agent)[2]).toBeLessThan(11);
  });

  it('arrives on its own side of a goal that is inside something solid', async () => {
    const t = await startNavMesh();
    t.world.spawn(Transform({ y: 1 }), Obstacle({ size: [2, 2, 2] }));
    const starts = [
      [4, 0],
      [-4, 0],
      [0, 4],
      [0, -4],
    ];
    const agents = starts.map(([x, z]) => t.agent([x, 0, z], { goal: [0, 0, 0], stopDistance: 2 }));
    await t.step(120);
    expect(agents.map(t.status)).toEqual(Array(4).fill('arrived'));
    const sides = agents.map((agent, i) => t.at(agent)[0] * starts[i][0] + t.at(agent)[2] * starts[i][1]);
    expect(Math.min(...sides)).toBeGreaterThan(0);
  });

  it('says that a goal on a tower is unreachable, and walks to its foot', async () => {
    const t = await startNavMesh();
    const agent = t.agent([0, 0, 0], { goal: [-6, 6, 0] });
    await t.step(1);
    expect(t.status(agent)).toBe('unreachable');
    await t.walk(agent);
    expect([t.status(agent), t.at(agent)]).toEqual(['unreachable', near([-5, 0, 0], 0.3)]);
  });

  it('stays where it is off the mesh, and walks on from wherever it is teleported or written to', async () => {
    const t = await startNavMesh();
    const agent = t.agent([50, 0, 0], { goal: [0, 0, 0] });
    await t.step(5);
    expect([t.status(agent), t.at(agent)]).toEqual(['offMesh', [50, 0, 0]]);
    t.world.teleport(agent, { x: 9.5, y: 3, z: 0 });
    await t.step(5);
    expect([t.status(agent), t.at(agent)[1]]).toEqual(['moving', 3]);
    t.world.columns(Transform).y[agent] = 0;
    expect((await t.walk(agent)).length).toBeLessThan(220);
    t.world.columns(Transform).x[agent] = 1e30;
    await t.step(2);
    expect(t.status(agent)).toBe('offMesh');
  });

  it('is off the mesh in a world that has none, until it is given one', async () => {
    const t = await startSim({ plugins: [navmesh] });
    const agent = t.world.spawn(Transform(), Agent({ goal: [1, 0, 0] }));
    await t.step(1);
    expect(t.world.get(agent, Agent).status).toBe('offMesh');
    t.world.use(navmesh).setMesh(bakeBlocks([ground(3)]));
    await t.step(60);
    expect(t.world.get(agent, Agent).status).toBe('arrived');
  });

  it('walks in the world when it has a parent', async () => {
    const t = await startNavMesh();
    const agent = t.agent([0, 0, 0], { goal: [0, 0, 0] });
    const parent = t.world.spawn(Transform({ x: 15, z: 16 }));
    t.world.setEuler(parent, 0, 1);
    t.world.add(agent, Parent(parent));
    const trail = await t.walk(agent);
    expect([t.at(agent), inWalls(trail)]).toEqual([near([0, 0, 0], 0.11), []]);
  });

  it('arrives at ten times the speed of time', async () => {
    const t = await startNavMesh();
    t.engine.time.scale = 10;
    const agent = t.agent([3, 0, -16], { goal: [9.5, 3, 0], speed: 8 });
    expect(inWalls(await t.walk(agent, 120))).toEqual([]);
    expect(t.status(agent)).toBe('arrived');
  });

  it('inherits nothing from the one that had its index', async () => {
    const t = await startNavMesh();
    const first = t.agent([0, 0, 16], { goal: [10, 0, 16] });
    await t.step(30);
    const place = t.at(first);
    t.world.despawn(first);
    await t.step(2);
    const second = t.agent(place, { goal: [10, 0, 16] });
    await t.step(1);
    expect([second, t.world.get(second, Agent).velocity[0]]).toEqual([first, near(20 / 60)]);
  });
});

describe('an obstacle', () => {
  it('stops an agent on its way, which goes on when it is removed', async () => {
    const t = await startNavMesh();
    const agent = t.agent([0, 0, 18], { goal: [0, 0, 9] });
    await t.step(30);
    const gate = t.gate();
    await t.step(1);
    expect(t.status(agent)).toBe('unreachable');
    await t.walk(agent);
    expect(t.at(agent)).toEqual(near([0, 0, 12.05], 0.05));
    t.world.remove(gate, Obstacle);
    await t.walk(agent);
    expect(t.status(agent)).toBe('arrived');
  });

  it('is walked round as it is turned, scaled and offset', async () => {
    const t = await startNavMesh();
    const wall = t.world.spawn(Transform({ sx: 4 }), Obstacle({ size: [1, 2, 0.2], offset: [0.25, 1, 0] }));
    t.world.setEuler(wall, 0, Math.PI / 2);
    const trail = await t.walk(t.agent([-3, 0, 0], { goal: [3, 0, 0] }));
    expect(Math.max(...trail.map(([, , z]) => z))).toEqual(near(1.45, 0.15));
  });

  it('closes only the floor that it stands on, and none if it can be stepped on', async () => {
    const t = await startNavMesh();
    const [above, below] = [3, 0].map((y) => () => t.api().canWalkStraight(point(9.5, y, -3), point(9.5, y, 3)));
    const box = t.world.spawn(Transform({ x: 9.5, y: 3.5 }), Obstacle());
    expect([above(), below()]).toEqual([false, true]);
    t.world.set(box, Transform, { y: 0.5 });
    expect([above(), below()]).toEqual([true, false]);
    t.world.set(box, Transform, { y: -0.3 });
    expect([above(), below()]).toEqual([true, true]);
  });

  it('puts an agent that it lands on out on the nearer side, and pushes one along as it moves', async () => {
    const t = await startNavMesh();
    const [outer, inner] = [t.agent([-0.5, 0, 11.6]), t.agent([0.5, 0, 11.4])];
    await t.step(1);
    const gate = t.gate();
    await t.step(1);
    expect([t.at(outer), t.at(inner)]).toEqual([near([-0.5, 0, 12.05]), near([0.5, 0, 10.95])]);
    t.world.add(gate, Velocity({ z: 2 }));
    await t.step(60);
    expect(t.at(outer)[2]).toEqual(near(14.05, 0.05));
  });

  it('puts out an agent that is spawned or teleported deep inside it, unless that is over its floor', async () => {
    const t = await startNavMesh(bakeBlocks([ground(8)]));
    t.world.spawn(Transform(), Obstacle({ size: [6, 4, 6] }));
    const [spawned, moved, high] = [t.agent([0.5, 0, 0]), t.agent([6, 0, 6]), t.agent([0.5, 5, 0])];
    await t.step(1);
    t.world.teleport(moved, point(0, 0, -0.5));
    await t.step(1);
    expect([t.at(spawned), t.at(moved)]).toEqual([near([3.35, 0, 0]), near([0, 0, -3.35])]);
    expect([spawned, moved, high].map(t.status)).toEqual(['idle', 'idle', 'offMesh']);
  });
});

describe('a link', () => {
  const islands = () => bakeBlocks([block(-6, -2, -1, 2, 0, { bottom: -1 }), block(1, -2, 6, 2, 1)]);

  it('takes an agent across a gap in an arc, and back', async () => {
    const t = await startNavMesh(islands());
    const agent = t.agent([-5, 0, 0], { goal: [5, 1, 0] });
    await t.step(1);
    expect(t.status(agent)).toBe('unreachable');
    const link = t.world.spawn(Transform({ x: -1.6, z: 1 }), NavLink({ to: [1.6, 1, 1], arc: 2 }));
    await t.step(100);
    expect(t.world.get(agent, Agent)).toMatchObject({ status: 'moving', link: t.world.ref(link) });
    expect(t.at(agent)[1]).toBeGreaterThan(2);
    await t.walk(agent);
    expect(t.world.get(agent, Agent)).toMatchObject({ status: 'arrived', link: null });
    t.world.set(agent, Agent, { goal: [-5, 0, 0] });
    await t.walk(agent);
    expect(t.at(agent)).toEqual(near([-5, 0, 0], 0.11));
  });

  it('is crossed only forward unless it is two-way, and to its end even if it is despawned', async () => {
    const t = await startNavMesh(islands());
    const link = t.world.spawn(Transform({ x: 1.6, y: 1 }), NavLink({ to: [-1.6, 0, 0], twoWay: false }));
    const [up, down] = [t.agent([-5, 0, 1], { goal: [5, 1, 1] }), t.agent([2, 1, 0], { goal: [-4, 0, -1] })];
    await t.step(20);
    expect([t.status(up), t.world.get(down, Agent).link]).toEqual(['unreachable', t.world.ref(link)]);
    t.world.despawn(link);
    await t.walk(down);
    expect(t.status(down)).toBe('arrived');
  });

  const wider = () => bakeBlocks([block(-6, -2, -1, 2, 0, { bottom: -1 }), block(1, -3, 6, 3, 1)]);
  it.each([
    ['another mesh is set', (t) => t.api().setMesh(wider())],
    [
      'a save is opened on another mesh',
      async (t) => {
        t.api().setMesh(wider());
        await t.engine.restore(await t.engine.snapshot());
      },
    ],
    ['a door closes on its end', (t) => t.world.spawn(Transform({ x: 1.6, y: 2 }), Obstacle({ size: [3, 2, 9] }))],
    ['it is teleported back', (t, agent) => t.world.teleport(agent, point(-5, 0, 0))],
  ])('leaves no agent stranded if, half way across, %s', async (_, change) => {
    const t = await startNavMesh(islands());
    t.world.spawn(Transform({ x: -1.6 }), NavLink({ to: [1.6, 1, 0], arc: 3 }));
    const agent = t.agent([-2, 0, 0], { goal: [5, 1, 0] });
    await t.stepUntil(() => t.at(agent)[0] > 0);
    await change(t, agent);
    await t.walk(agent);
    expect(t.world.get(agent, Agent)).toMatchObject({ status: 'arrived', link: null });
  });

  it('is taken as a short cut, and passed by when walking is shorter', async () => {
    const t = await startNavMesh();
    const link = t.world.spawn(Transform({ z: -13 }), NavLink({ to: [0, 0, -10] }));
    const linksTo = (from) =>
      t
        .api()
        .findPath(from, point(0, 0, 0))
        .points.flatMap((corner) => corner.link ?? []);
    expect([linksTo(point(5, 0, -16)), linksTo(point(5, 0, 16))]).toEqual([[link], []]);
  });
});

describe('the searches in a tick', () => {
  it('are one for a crowd with one goal', async () => {
    const t = await startNavMesh();
    for (let i = 0; i < 30; i++) t.agent([i - 15, 0, -16], { goal: [0, 0, 0] });
    await t.step(1);
    expect(t.api().stats().searches).toBe(1);
    expect(t.world.query(Agent).filter((agent) => t.world.get(agent, Agent).distance < 40)).toEqual([]);
  });

  it('are limited, and every agent has its turn even while others keep changing their goals', async () => {
    const t = await startNavMesh();
    t.world.resource(NavSettings).searchesPerTick = 3;
    const agents = Array.from({ length: 30 }, (_, i) => t.agent([i - 15, 0, -18], { goal: [i - 15, 0, -14] }));
    for (let tick = 0; tick < 10; tick++) {
      for (const agent of agents.slice(0, 5)) t.world.set(agent, Agent, { goal: [agent, 0, tick % 2 ? 16 : -16] });
      await t.step(1);
      expect(t.api().stats().searches).toBe(3);
    }
    expect(agents.filter((agent) => t.world.get(agent, Agent).distance === 0)).toEqual([]);
  });
});

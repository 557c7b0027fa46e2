import { Obstacle } from 'triptych-engine/navmesh';
import { bakeNavMesh, navmeshBaker } from 'triptych-engine/navmesh/baker';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Mesh, Parent, Transform } from 'triptych-engine/shared';
import { expect, it, vi } from 'vitest';
import { encodeMesh, decodeMesh } from '../sim/mesh/format.ts';
import { block, ground, trianglesOf } from '../../../tooling/test-support/block-levels.ts';
import { fortMesh, point, startNavMesh } from '../../../tooling/test-support/start-navmesh.ts';
import { coded, startSim } from '../../../tooling/test-support/start-sim.ts';

const bake = (blocks, options) => bakeNavMesh(trianglesOf(blocks), options);

it.each([
  ['a step', [block(0, -3, 3, 3, 0.35)], { stepHeight: 0.25 }, 0.35],
  ['a slope', [block(0, -3, 1.5, 3, 0, { farTop: 1.4 }), block(1.5, -3, 3, 3, 1.4)], { maxSlope: 0.6 }, 1.4],
  ['a beam', [block(0, -3, 1, 3, 4, { bottom: 2 })], { height: 2.2 }, 0],
  ['a door', [block(0, -3, 0.3, -0.6), block(0, 0.6, 0.3, 3)], { radius: 0.65 }, 0],
])('lets the default agent pass %s, and not one that is baked for less', async (_, blocks, options, y) => {
  const passes = async (mesh) => (await startNavMesh(mesh)).api().findPath(point(-2, 0, 0), point(2.2, y, 0)).complete;
  const level = [ground(3), ...blocks];
  expect([await passes(bake(level)), await passes(bake(level, options))]).toEqual([true, false]);
});

// The linter holds the plugin's own code to this, but cannot see into navcat.
it('calls none of the Math functions that differ between browsers', () => {
  const exact = /^(abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc)$/;
  const names = Object.getOwnPropertyNames(Math).filter(
    (name) => typeof Math[name] === 'function' && !exact.test(name),
  );
  const spies = names.map((name) => vi.spyOn(Math, name));
  bake([ground(4), block(0, -2, 3, 2, 0, { farTop: 1 })]);
  const called = names.filter((_, at) => spies[at].mock.calls.length > 0);
  for (const spy of spies) spy.mockRestore();
  expect(called).toEqual([]);
});

it.each([
  ['BAD_NAVMESH', /empty: it was given no triangles/, () => bake([])],
  [
    'BAD_NAVMESH',
    /empty: none of its 1 triangles faces upward/,
    () => bakeNavMesh({ positions: [0, 0, 0, 9, 0, 0, 0, 0, 9], indices: [0, 1, 2] }),
  ],
  ['BAD_NAVMESH', /empty: no floor has room for an agent of radius 0.35/, () => bake([ground(0.3)])],
  ['BAD_ARGUMENT', /whole triangles/, () => bakeNavMesh({ positions: [0, 0, 0], indices: [0, 1, 2] })],
  ['BAD_ARGUMENT', /`maxSlope` must be from 0 to 1.5 radians, not 45/, () => bake([ground(3)], { maxSlope: 45 })],
  ['BAD_ARGUMENT', /no option "agentRadius"/, () => bake([ground(3)], { agentRadius: 1 })],
  ['LIMIT_EXCEEDED', /A level of 4000 × 1 × 4000 m .* raise `cellSize`/, () => bake([ground(2000)])],
])('refuses a bake with %s: %s', (code, message, call) => expect(call).toThrow(coded(code, message)));

it('refuses bytes that are not a whole mesh of its version, and keeps the mesh that it had', async () => {
  const t = await startNavMesh();
  const stats = t.api().stats();
  const mesh = fortMesh();
  const data = decodeMesh(mesh.slice(), 'The fort');
  for (const [bytes, message] of [
    [new Uint8Array(), /is not a navigation mesh/],
    [new TextEncoder().encode('glTF and so on'), /is not a navigation mesh/],
    [{}, /must be bytes/],
    [mesh.slice(0, 10), /cut short, at 10 bytes/],
    [mesh.slice(0, -1), new RegExp(`cut short, at ${mesh.length - 1} of its ${mesh.length} bytes`)],
    [mesh.with(4, 2), /of version 2, and this engine reads version 1/],
    [mesh.with(500, mesh[500] ^ 1), /is damaged/],
    [encodeMesh({ ...data, neighbours: data.neighbours.with(0, 1e6) }), /do not fit together/],
  ]) {
    expect(() => t.api().setMesh(bytes)).toThrow(coded('BAD_NAVMESH', message));
  }
  expect(() => t.api().setMesh('paths')).toThrow(coded('UNKNOWN_ASSET'));
  expect(t.api().stats()).toEqual(stats);
});

it('bakes what entities and their descendants draw, mirrored or not, and leaves out obstacles', async () => {
  const { world } = await startSim({ plugins: [navmesh, navmeshBaker] });
  const root = world.spawn(Transform({ x: 100, y: 2 }));
  const child = (pose, ...more) => world.spawn(Parent(root), Transform(pose), Mesh(), ...more);
  child({ y: -0.5, sx: -8, sz: 8 });
  child({ x: 2, y: 1, sy: 2 });
  const door = child({ x: -2, y: 1, sy: 2 }, Obstacle());
  world.use(navmeshBaker).bake([root]);
  const isClear = (x) => world.use(navmesh).canWalkStraight(point(x, 2, -3), point(x, 2, 3));
  expect([98, 100, 102].map(isClear)).toEqual([false, true, false]);
  world.despawn(door);
  expect(isClear(98)).toBe(true);
  expect(() => world.use(navmeshBaker).bake([door])).toThrow(coded('DEAD_ENTITY'));
});

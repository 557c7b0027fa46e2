import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import { defineGame } from 'triptych-engine';
import { bakeLevel } from 'triptych-engine/bake';
import { navmeshBaker } from 'triptych-engine/navmesh/baker';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Model, Transform } from 'triptych-engine/shared';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createBuilder } from '../../e2e/support/models/builder.ts';
import { triptych } from '../test-support/run-triptych.ts';
import { point, startNavMesh } from '../test-support/start-navmesh.ts';
import { startSim } from '../test-support/start-sim.ts';

const folder = mkdtempSync(join(tmpdir(), 'triptych-bake-'));
const level = join(folder, 'yard.glb');
afterAll(() => rmSync(folder, { recursive: true }));

/** A floor with three pillars: at x = -2 under a solid parent, at 0 one called Door, and at 2 one of the kind "bush". */
beforeAll(async () => {
  const { document, node, primitive } = createBuilder();
  const box = (at, size) => node(primitive(new BoxGeometry(), null)).setTranslation(at).setScale(size);
  box([0, -0.5, 0], [8, 1, 8]).setExtras({ solid: true });
  node()
    .setExtras({ solid: 1 })
    .setTranslation([-2, 0, 0])
    .addChild(box([0, 1, 0], [0.5, 2, 0.5]));
  box([0, 1, 0], [0.5, 2, 0.5]).setName('Door').setExtras({ solid: true });
  box([2, 1, 0], [0.5, 2, 0.5]).setExtras({ kind: 'bush', solid: false });
  writeFileSync(level, await new NodeIO().writeBinary(document));
});

const pillarsOf = (api) => [-2, 0, 2].filter((x) => !api.canWalkStraight(point(x, 0, -3), point(x, 0, 3)));
const pillarsIn = async (mesh) => pillarsOf((await startNavMesh(mesh)).api());

it.each([
  [{}, [-2, 0, 2]],
  [{ only: 'solid' }, [-2, 0]],
  [{ only: ['solid', 'kind=bush'], except: 'Door' }, [-2, 2]],
])('bakes the nodes that %j chooses', async (options, pillars) => {
  expect(await pillarsIn(await bakeLevel(level, options))).toEqual(pillars);
});

it('writes beside the level the bytes that a script gets', async () => {
  const out = join(folder, 'yard.navmesh');
  const result = await triptych('bake', level, '--only', 'solid', '--radius', '0.5', '--max-slope', '30');
  expect(result).toEqual({ status: 0, out: expect.stringContaining(`Wrote ${out}`), error: '' });
  const expected = await bakeLevel(readFileSync(level), { only: 'solid', radius: 0.5, maxSlope: Math.PI / 6 });
  expect(new Uint8Array(readFileSync(out))).toEqual(expected);
});

it.each([
  [[], /Name one level/],
  [['missing.glb'], /There is no file missing.glb/],
  [[import.meta.filename], /bake-level.test.ts/],
  [[level, '--only', 'floor'], /No node of the level has .* "floor". Its properties: .*solid.* Its names: .*Door/],
  [
    [level, '--only', 'Door'],
    /The bake is empty: no floor has room .* highest step is 0.35. The level is 0.5 by 0.5 m/,
  ],
  [[level, '--radius', 'wide'], /--radius must be a number, not "wide"/],
  [[level, '--max-slope', '90'], /from 0 to 85 degrees/],
  [[level, '--out', level], /would overwrite the level/],
])('refuses case %#, and writes nothing', async (args, message) => {
  const before = readdirSync(folder);
  expect(await triptych('bake', ...args)).toEqual({ status: 1, out: '', error: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual(before);
});

it('bakes the same level in the sim, as nodes or as one model', async () => {
  const games = [defineGame({ id: 'demo', scenes: [{ id: 'demo/level', assets: { yard: 'yard.glb' } }] })];
  const { world } = await startSim({ plugins: [navmesh, navmeshBaker] }, { games, assetBase: folder });
  const root = world.spawnModel('yard');
  world.despawn(world.find('Door'));
  world.use(navmeshBaker).bake([root]);
  expect(pillarsOf(world.use(navmesh))).toEqual([-2, 2]);
  world.use(navmeshBaker).bake([world.spawn(Transform(), Model('yard'))]);
  expect(pillarsOf(world.use(navmesh))).toEqual([-2, 0, 2]);
});

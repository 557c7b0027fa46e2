import { CircleGeometry, type BufferGeometry } from 'three';
import { times } from '../../../common/scripts/noise.ts';
import { mix, painted } from '../../../common/scripts/paint.ts';
import type { Parts } from '../../../common/scripts/painted-model.ts';
import { sheet } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { createBaker } from './bake.ts';
import { addBeacon } from './beacon.ts';
import { addCourtyard } from './courtyard.ts';
import { makeDistance } from './distance.ts';
import { addField } from './field.ts';
import { addForest, addGrass } from './plants.ts';
import { addProps } from './props.ts';
import { boxBetween, createSite, edge, inner, spawns, wallHeight } from './site.ts';
import { makeGround } from './terrain.ts';
import { addWalls } from './walls.ts';
import { addWatchtower } from './watchtower.ts';

/** The beacon and the solids from above, paler as they are higher. It lies under the ground, out of sight. */
function plan(solids: BufferGeometry[]): BufferGeometry[] {
  const square = (half: number, y: number) => sheet(1, 1, (u, v) => [(u * 2 - 1) * half, y, (1 - v * 2) * half]);
  const walls = solids.map((solid) => painted(({ y }) => mix(0x8c80a8, 0xf0dcc8, y / 6), solid.clone()));
  const shapes = [painted(0x44405e, square(edge, -2)), painted(0x585078, square(inner, -1)), ...walls];
  shapes.push(painted(palette.arc, new CircleGeometry(3, 4).rotateX(-Math.PI / 2).translate(0, 10, 0)));
  return shapes.map((shape) => shape.scale(1, 0.06, 1).translate(0, -1, 0));
}

export function makeLevel(): Promise<Uint8Array> {
  const site = createSite();
  for (const add of [addWalls, addWatchtower, addCourtyard, addBeacon, addField, addForest, addGrass, addProps])
    add(site);
  const { model, solids, scenery, thin, glow, torches } = site;
  const addMesh = (name: string, parts: Parts, extras = {}) =>
    model.node(name, { mesh: model.mesh(name, parts), extras });

  const ground = makeGround();
  const bake = createBaker([ground, ...scenery], torches);
  addMesh('Scenery', { Painted: bake.lit(scenery), Ground: bake.lit([ground]), Thin: bake.unlit(thin), Glow: glow });
  addMesh('Distance', makeDistance());
  addMesh('Map', { Distant: plan(solids) });

  const addSolid = (name: string, shapes: BufferGeometry[], extras = {}) =>
    addMesh(
      name,
      { Painted: shapes.map((shape) => painted(0xffffff, shape)) },
      { solid: true, invisible: true, ...extras },
    );
  const fence = times(4, (side) =>
    boxBetween([-edge - 1, 0, edge], [edge + 1, 14, edge + 1]).rotateY((side * Math.PI) / 2),
  );
  addSolid('Floor', [boxBetween([-edge - 1, -1, -edge - 1], [edge + 1, 0, edge + 1])], {
    role: 'floor',
    size: [2 * edge + 2, 1, 2 * edge + 2],
  });
  addSolid('Fence', fence);
  addSolid('Masonry', solids);

  model.node('HeroStart', { at: [0, wallHeight, -20.4] });
  model.node('TitleView', { at: [-7, 7.5, -4] });
  for (const [x, z] of spawns) model.node('Spawn', { at: [x, 0, z], extras: { role: 'spawn' } });
  for (const at of torches) model.node('Torch', { at, extras: { role: 'torch' } });
  return model.toGlb();
}

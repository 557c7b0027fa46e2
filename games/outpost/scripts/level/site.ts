import type { BufferGeometry } from 'three';
import { createPaintedModel } from '../../../common/scripts/painted-model.ts';
import { box, type Point } from '../../../common/scripts/shapes.ts';

/** The level while it is being built. Each list of shapes becomes one mesh. */
export interface Site {
  model: ReturnType<typeof createPaintedModel>;
  /** What can be walked on or bumped into. These are never drawn. */
  solids: BufferGeometry[];
  /** Lit, casts shadows, and has ambient occlusion baked in. */
  scenery: BufferGeometry[];
  /** Grass and cloth. They are thin and the sun shines through them, so all of their light is baked. */
  thin: BufferGeometry[];
  glow: BufferGeometry[];
  /** Where the flames are. */
  torches: Point[];
  /** Circles that grass and stones keep out of. */
  taken: [x: number, z: number, radius: number][];
}

export const createSite = (): Site => ({
  model: createPaintedModel(2 ** -7),
  solids: [],
  scenery: [],
  thin: [],
  glow: [],
  torches: [],
  taken: [],
});

/** From the middle of the fort to the inner and outer faces of its walls, and to the edge of the field. */
export const [inner, outer, edge] = [18, 21.6, 55];
export const wallHeight = 4;
export const daisHeight = 0.6;

/** Where the banners beside the gate hang from, and the pennant on the watchtower. */
export const standards = [-4.95, 4.95].map((x): Point => [x, 9, -outer - 0.95]);
export const flagstaff: Point = [10.5, 17.65, -15.5];

export const spawns: [x: number, z: number][] = [
  [-22, -43],
  [0, -48],
  [22, -43],
  [48, 2],
  [-48, -2],
];

export const boxBetween = ([x0, y0, z0]: Point, [x1, y1, z1]: Point): BufferGeometry =>
  box([x1 - x0, y1 - y0, z1 - z0], [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2]);

/** Turns shapes about Y, and moves them. */
export const placed = (shapes: BufferGeometry[], at: Point, yaw = 0): BufferGeometry[] =>
  shapes.map((shape) => shape.rotateY(yaw).translate(...at));

import type { BufferGeometry } from 'three';
import { between, jitter, times } from '../../../common/scripts/noise.ts';
import { faceted, painted, shade } from '../../../common/scripts/paint.ts';
import { box, column, open, rod, sheet, type Point } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { placed, wallHeight, type Site } from './site.ts';

const { crimson, darkWood, gold, iron, wood } = palette;

const woodColor = (color = wood) => shade(color, between(0.75, 1.2));

export const timber = (from: Point, to: Point, radius = 0.14): BufferGeometry =>
  painted(woodColor(darkWood), rod(4, from, to, radius));

/** An iron basket of embers on a post, which stands at `at`. The game adds the flame. */
export function addTorch(site: Site, at: Point, height: number, size = 0.2): void {
  const bowl = column(6, [
    [height - size * 1.1, size * 0.3],
    [height - size * 0.3, size * 0.9],
    [height, size * 1.1],
  ]);
  const prongs = times(6, (side) =>
    rod(3, [0, height - size * 0.3, size], [0, height + size * 0.7, size * 1.25], [size * 0.14, 0], open).rotateY(
      (side * Math.PI) / 3,
    ),
  );
  const ironwork = [bowl, ...prongs].map((shape) => painted(iron, shape));
  site.scenery.push(...placed([timber([0, 0, 0], [0, height - size, 0], size * 0.35), ...ironwork], at));
  const embers = rod(5, [0, height, 0], [0, height + size * 0.8, 0], [size * 0.9, size * 0.6, 0], open);
  site.glow.push(...placed([painted(shade(0xffa010, 0.5), embers)], at));
  site.torches.push([at[0], at[1] + height + size * 0.4, at[2]]);
}

/** A swallow-tailed cloth that hangs from the origin, and faces +Z. */
export function bannerCloth(width: number, length: number): BufferGeometry[] {
  const [columns, rows] = [4, 8];
  const phase = between(0, 6);
  const clothAt = (u: number, v: number, out = 0): Point => {
    const drop = 1 - v;
    const tail = drop ** 4 * (0.5 - Math.abs(u - 0.5)) * 0.36;
    return [(u - 0.5) * width, (tail - drop) * length, 0.05 * drop * Math.sin(u * 7 + phase) + out];
  };
  const cloth = faceted(
    ({ index, normal }) => shade(index < columns * 2 ? gold : crimson, 0.8 + normal.x * 1.1),
    sheet(columns, rows, clothAt),
  );
  // A square on its corner, sewn on to both sides.
  const emblems = [-0.035, 0.035].map((out) =>
    sheet(2, 2, (u, v) => clothAt(0.5 + (u - v) * 0.3, 0.62 + (u + v - 1) * 0.2, out)),
  );
  return [cloth, ...emblems.map((emblem) => painted(shade(gold, 0.8), emblem))];
}

/** A banner on a wall. It hangs from a bar at `at`, and faces +Z before it is turned. */
export function addBanner(site: Site, at: Point, yaw: number, [width, length]: number[]): void {
  site.thin.push(...placed(bannerCloth(width, length), at, yaw));
  site.scenery.push(...placed([timber([-width * 0.6, 0.03, 0], [width * 0.6, 0.03, 0], 0.05)], at, yaw));
}

/** A pole on the wall, with a bar at `at` for a banner that blows in the wind. */
export function addStandard(site: Site, at: Point): void {
  const pole = timber([0, wallHeight - at[1], -0.1], [0, 0.25, -0.1], 0.06);
  const tip = painted(gold, rod(4, [0, 0.25, -0.1], [0, 0.75, -0.1], [0.03, 0.1, 0.05, 0]));
  site.scenery.push(...placed([pole, tip, timber([-0.62, 0.03, 0], [0.62, 0.03, 0], 0.05)], at));
}

/** Boards side by side along X, with their tops at y = 0. */
export const planks = (count: number, [width, thickness, length]: Point): BufferGeometry[] =>
  times(count, (at) =>
    painted(
      woodColor(),
      box(
        [(width / count) * 0.94, thickness, length + jitter(0.04)],
        [((at + 0.5) / count - 0.5) * width, -thickness / 2, 0],
      ),
    ),
  );

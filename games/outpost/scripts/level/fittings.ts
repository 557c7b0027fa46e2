import type { BufferGeometry } from 'three';
import { between, jitter, times } from '../../../common/scripts/noise.ts';
import { faceted, painted, shade } from '../../../common/scripts/paint.ts';
import { box, column, rod, sheet, type Point } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { placed, type Site } from './site.ts';

const { crimson, darkWood, gold, iron, wood } = palette;

export const woodColor = (color = wood) => shade(color, between(0.75, 1.2));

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
    rod(3, [0, height - size * 0.3, size], [0, height + size * 0.7, size * 1.25], [size * 0.14, 0]).rotateY(
      (side * Math.PI) / 3,
    ),
  );
  const ironwork = [bowl, ...prongs].map((shape) => painted(iron, shape));
  site.scenery.push(...placed([timber([0, 0, 0], [0, height - size, 0], size * 0.35), ...ironwork], at));
  const embers = column(5, [
    [height, size * 0.85],
    [height + size * 0.5, size * 0.6],
    [height + size * 1.5, 0],
  ]);
  site.glow.push(...placed([painted(({ y }) => (y > height + size * 0.2 ? 0xff7a1e : 0xffb040), embers)], at));
  site.torches.push([at[0], at[1] + height + size * 0.4, at[2]]);
}

/** A swallow-tailed banner that hangs from a bar at `at`, and faces +Z before it is turned. */
export function addBanner(site: Site, at: Point, yaw: number, [width, length]: number[], billow = 0): void {
  const [columns, rows] = [8, 12];
  const phase = between(0, 6);
  const cloth = sheet(columns, rows, (u, v) => {
    const drop = 1 - v;
    const tail = drop ** 4 * (0.5 - Math.abs(u - 0.5)) * 0.36;
    const ripple =
      0.05 * drop * Math.sin(u * 9 + phase) + billow * (drop ** 2 + 0.22 * drop * Math.sin(drop * 8 + u * 3));
    return [(u - 0.5) * width + billow * 0.6 * drop ** 2, (tail - drop) * length, ripple];
  });
  const design = faceted(({ index, normal }) => {
    const [across, row] = [(index >> 1) % columns, Math.floor(index / 2 / columns)];
    // The middle of the triangle, in cells from the middle of the emblem.
    const [x, y] = [across + (index % 2 ? 1 / 3 : 2 / 3) - 4, row + (index % 2 ? 2 / 3 : 1 / 3) - 7];
    const isTrim = row === 0 || row === rows - 1 || Math.abs(x) + Math.abs(y) < 2.1;
    return shade(isTrim ? gold : crimson, 1 + normal.x * 0.9 + normal.y * 0.5);
  }, cloth);
  site.thin.push(...placed([design], at, yaw));
  site.scenery.push(...placed([timber([-width * 0.6, 0.03, 0], [width * 0.6, 0.03, 0], 0.05)], at, yaw));
}

/** A banner on a pole that stands at `at`, blowing away from the sun. */
export function addStandard(site: Site, [x, y, z]: Point, height: number): void {
  const tip = rod(4, [x, y + height, z], [x, y + height + 0.5, z], [0.03, 0.1, 0.05, 0]);
  site.scenery.push(timber([x, y, z], [x, y + height, z], 0.065), painted(gold, tip));
  addBanner(site, [x, y + height - 0.25, z + 0.1], 0.1 + jitter(0.15), [1.05, 2.3], 0.55);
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

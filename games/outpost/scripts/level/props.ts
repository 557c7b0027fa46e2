import type { BufferGeometry } from 'three';
import { jitter, reseed, times } from '../../../common/scripts/noise.ts';
import { faceted, painted, shade } from '../../../common/scripts/paint.ts';
import { box, open, rod, type Point } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { block } from './masonry.ts';
import { outer, placed, type Site } from './site.ts';
import { gateway } from './walls.ts';

const { darkWood, gold, iron, wood } = palette;

const sizes = {
  crate: [0.9, 0.9, 0.9],
  block: [0.9, 0.45, 0.5],
  keg: [0.76, 1, 0.76],
  beam: [0.74, gateway[1] - 0.05, 0.3],
} satisfies Record<string, Point>;

type Role = keyof typeof sizes;

function crate(): BufferGeometry[] {
  const battens = times(4, (side) => {
    const post = painted(wood, box([0.12, 0.9, 0.12], [0.39, 0, 0.39]));
    const brace = painted(shade(wood, 1.3), rod(4, [-0.36, -0.36, 0.39], [0.36, 0.36, 0.39], 0.06, open));
    return placed([post, brace], [0, 0, 0], (side * Math.PI) / 2);
  });
  const lids = [-0.385, 0.385].map((y) => painted(shade(wood, 1.2), box([0.88, 0.12, 0.88], [0, y, 0])));
  const boards = painted(({ y }) => shade(0xcca070, 0.8 + y * 0.5), box([0.8, 0.88, 0.8], [0, 0, 0]));
  return [boards, ...battens.flat(), ...lids];
}

function keg(): BufferGeometry[] {
  const staves = faceted(
    ({ index, normal }) => (Math.abs(normal.y) > 0.9 ? shade(wood, 0.8) : shade(0xff4030, (index >> 1) % 2 ? 1 : 0.8)),
    rod(10, [0, -0.5, 0], [0, 0.5, 0], [0.3, 0.38, 0.38, 0.3]),
  );
  const hoop = (y: number, radii: number[]) => rod(10, [0, y - 0.05, 0], [0, y + 0.05, 0], radii, open);
  const hoops = [hoop(-0.33, [0.34, 0.362]), hoop(0.33, [0.362, 0.34])].map((shape) => painted(iron, shape));
  return [staves, ...hoops, painted(gold, hoop(0, [0.386, 0.386]))];
}

function beam(): BufferGeometry[] {
  const log = rod(8, [0, -1.6, 0], [0, 1.6, 0], 0.395).scale(1, 1, 0.43);
  const straps = [-0.9, 0.7].flatMap((y) => [
    painted(iron, box([0.74, 0.22, 0.34], [0, y, 0])),
    painted(gold, box([0.09, 0.09, 0.4], [0, y, 0])),
  ]);
  return [painted(({ x, y }) => shade(darkWood, 1.25 + y * 0.2 + x * 0.6), log), ...straps];
}

const shapes: Record<Role, () => BufferGeometry[]> = {
  crate,
  keg,
  beam,
  block: () => [block(sizes.block, { close: true, base: true, color: shade(0xb8ac9c, 1) }).translate(0, -0.225, 0)],
};

type Spot = [x: number, z: number, yaw: number];

// prettier-ignore
const dryWalls: Spot[] = [
  [-6.5, -28, 0.3], [6.5, -27.5, -0.2], [3.5, -35, 0.15], [-7.5, -42.5, -0.3], [18, -27.5, 0.1], [-17, -29, 0.2],
  [26.5, -8, 1.5], [27, 15.5, 0.6], [31, 5, 1.3], [13, 13.5, 0.2], [-31, -3, 1.6],
];

// prettier-ignore
const kegs = [
  [-4.6, -26.6], [4.6, -26.2], [2.6, -33.6], [-5.6, -40.6], [17.4, -26.2], [-15.8, -27.9],
  [27.8, -8.6], [25.4, 14], [29.6, 5.6], [14, 12], [-29.6, -3.6], [3.6, -11.5],
];

// prettier-ignore
const crateStacks: [...Spot, rows: number][] = [
  [5.6, -16.6, 0, 3], [-14.6, -13, 1.3, 3], [-7.2, -11.5, 0.2, 2], [10.5, -8, 0.9, 3], [9, 16.4, 0.1, 4],
  [-12.6, 4, 1.4, 2], [12.5, 4.8, 0.5, 3], [-10, -24, 0.1, 3], [11, -23.6, -0.1, 3], [24, 2, 1.5, 2],
];

/** The loose bodies, and the gate's timbers. */
export function addProps({ model }: Site): void {
  reseed(18);
  const meshes = Object.fromEntries(
    Object.entries(shapes).map(([role, make]) => [role, model.mesh(role, { Painted: make() })]),
  );
  const add = (role: Role, x: number, row: number, z: number, yaw: number) =>
    model.node(role, {
      mesh: meshes[role],
      at: [x, (row + 0.5) * sizes[role][1], z],
      yaw,
      extras: { role, size: sizes[role] },
    });

  /** Each row has one fewer than the row under it. */
  function stack(role: Role, [x, z, yaw]: Spot, width: number, rows: number): void {
    for (let row = 0; row < rows; row++) {
      for (let at = 0; at < width - row; at++) {
        const along = (at - (width - row - 1) / 2) * (sizes[role][0] + 0.07);
        add(role, x + Math.cos(yaw) * along, row, z - Math.sin(yaw) * along, yaw + jitter(0.05));
      }
    }
  }

  for (const spot of dryWalls) stack('block', spot, 5, 3);
  for (const [x, z, yaw, rows] of crateStacks) stack('crate', [x, z, yaw], rows, rows);
  for (const [x, z] of kegs) add('keg', x, 0, z, 0);

  const gateZ = -outer + 0.7;
  for (let at = 0; at < 8; at++) add('beam', ((at - 3.5) * gateway[0]) / 8, 0, gateZ, 0);
  model.node('Gate', { at: [0, gateway[1] / 2, gateZ], extras: { size: [...gateway, sizes.beam[2]] } });
  model.node('GateFront', { at: [0, 0, gateZ - 1.5] });
}

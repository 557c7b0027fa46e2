import type { GeometrySpec } from 'triptych-engine/shared';

/** A flat list of numbers as points: x, y, x, y… */
export const pairs = (...numbers: number[]): [number, number][] =>
  Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[at * 2], numbers[at * 2 + 1]]);

const segments = 18;

/** A piece's body: the foot that all share, `radius` wide, and then a profile of radii and heights. */
const turned = (radius: number, ...profile: number[]): GeometrySpec => ({
  type: 'lathe',
  segments,
  points: [
    ...pairs(1, 0, 1, 0.07, 0.93, 0.12, 0.78, 0.15, 0.79, 0.19).map(([r, y]) => [r * radius, y] as const),
    ...pairs(...profile),
  ],
});

const ball = (radius: number, y: number, sides = 10): GeometrySpec => ({
  type: 'sphere',
  radius,
  segments: sides,
  translate: [0, y, 0],
});

const ring = (count: number, part: GeometrySpec): GeometrySpec[] =>
  Array.from({ length: count }, (_, at) => ({
    type: 'group',
    parts: [part],
    rotate: [0, (at * 2 * Math.PI) / count, 0],
  }));

const group = (...parts: GeometrySpec[]): GeometrySpec => ({ type: 'group', parts });

const pawn = group(
  turned(0.29, 0.15, 0.25, 0.1, 0.36, 0.085, 0.48, 0.17, 0.51, 0.16, 0.54, 0.06, 0.57),
  ball(0.155, 0.68, 16),
);

const rook = group(
  turned(0.34, 0.22, 0.27, 0.185, 0.42, 0.175, 0.66, 0.25, 0.73, 0.26, 0.86, 0.17, 0.86, 0.17, 0.8, 0, 0.8),
  ...ring(6, { type: 'box', size: [0.15, 0.12, 0.085], translate: [0, 0.91, 0.205] }),
);

// The horse faces +X.
const neck = pairs(
  -0.23,
  0.2,
  0.21,
  0.2,
  0.22,
  0.34,
  0.14,
  0.5,
  0.05,
  0.64,
  0.1,
  0.84,
  0,
  1,
  -0.13,
  0.93,
  -0.22,
  0.76,
  -0.26,
  0.5,
);
const head = pairs(-0.04, 0.7, 0.12, 0.68, 0.27, 0.58, 0.35, 0.6, 0.39, 0.7, 0.26, 0.85, 0.13, 0.99, -0.05, 1.02);
const mane = pairs(-0.2, 0.28, -0.02, 0.9, -0.04, 1.06, -0.19, 1, -0.3, 0.8, -0.33, 0.55, -0.29, 0.3);
const knight = group(
  turned(0.34, 0.25, 0.23, 0, 0.24),
  { type: 'extrude', points: neck, depth: 0.28, bevel: 0.07 },
  { type: 'extrude', points: head, depth: 0.22, bevel: 0.05 },
  { type: 'extrude', points: mane, depth: 0.08, color: 0xc8c0b4 },
  ...[-1, 1].flatMap((side): GeometrySpec[] => [
    { type: 'cone', radius: 0.055, height: 0.18, segments: 6, translate: [0.02, 1.06, side * 0.06] },
    { type: 'icosahedron', radius: 0.028, translate: [0.15, 0.86, side * 0.105], color: 0x40342c },
  ]),
);

const bishop = group(
  turned(
    0.33,
    0.17,
    0.27,
    0.11,
    0.44,
    0.09,
    0.66,
    0.2,
    0.7,
    0.19,
    0.735,
    0.09,
    0.77,
    0.15,
    0.84,
    0.17,
    0.92,
    0.14,
    1.02,
    0.07,
    1.11,
    0,
    1.16,
  ),
  ball(0.05, 1.18),
  {
    type: 'cylinder',
    radius: 0.142,
    height: 0.024,
    segments: 12,
    rotate: [0, 0, 0.7],
    translate: [-0.02, 0.985, 0],
    color: 0x6b5d50,
  },
);

const queen = group(
  turned(
    0.37,
    0.2,
    0.28,
    0.13,
    0.5,
    0.1,
    0.84,
    0.23,
    0.89,
    0.22,
    0.925,
    0.12,
    0.96,
    0.14,
    1.08,
    0.225,
    1.24,
    0.15,
    1.22,
    0.1,
    1.29,
    0,
    1.32,
  ),
  ...ring(8, { type: 'sphere', radius: 0.04, segments: 6, translate: [0, 1.26, 0.21] }),
  ball(0.06, 1.36),
);

const king = group(
  turned(
    0.38,
    0.21,
    0.28,
    0.14,
    0.52,
    0.11,
    0.88,
    0.24,
    0.93,
    0.23,
    0.965,
    0.13,
    1,
    0.16,
    1.12,
    0.22,
    1.26,
    0.12,
    1.31,
    0,
    1.34,
  ),
  { type: 'box', size: [0.08, 0.32, 0.07], translate: [0, 1.47, 0] },
  { type: 'box', size: [0.25, 0.08, 0.068], translate: [0, 1.5, 0] },
);

export const pieceGeometries = {
  'chess.p': pawn,
  'chess.r': rook,
  'chess.n': knight,
  'chess.b': bishop,
  'chess.q': queen,
  'chess.k': king,
};

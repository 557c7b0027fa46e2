import type { GeometrySpec } from 'triptych-engine/shared';
import { pieceGeometries } from '../chess/looks/pieces.ts';
import { brickColors, brickSize, roof } from '../playground/looks.ts';
import { boat, paddle } from '../river/looks/creatures.ts';
import { bird } from '../swarm/looks/bird.ts';

const stone = 0xb9a596;

const gateTower = (x: number): GeometrySpec[] => [
  { type: 'box', size: [0.56, 1.2, 0.56], translate: [x, 0.6, 0.3], color: stone },
  { type: 'box', size: [0.26, 0.6, 0.6], translate: [x, 0.8, 0.3], color: 0xc8323c },
  ...[0, 1, 2, 3].map((at): GeometrySpec => ({
    type: 'box',
    size: [0.2, 0.2, 0.2],
    translate: [x + (at % 2 ? 0.22 : -0.22), 1.28, at < 2 ? 0.08 : 0.52],
    color: stone,
  })),
];

export const beaconAndGate: GeometrySpec = {
  type: 'group',
  rotate: [0.2, 0, 0],
  translate: [0, -1, 0],
  parts: [
    ...[-0.68, 0.68].flatMap(gateTower),
    { type: 'box', size: [0.8, 0.26, 0.4], translate: [0, 0.85, 0.3], color: stone },
    { type: 'box', size: [0.8, 0.72, 0.1], translate: [0, 0.36, 0.35], color: 0x6b4026 },
    {
      type: 'cylinder',
      radius: 0.2,
      topRadius: 0.13,
      height: 1.5,
      segments: 6,
      translate: [0, 0.75, -0.4],
      color: stone,
    },
    { type: 'cylinder', radius: 0.14, topRadius: 0.34, height: 0.2, translate: [0, 1.55, -0.4], color: 0xe0a848 },
    { type: 'icosahedron', radius: 0.24, detail: 0, scale: [1, 1.8, 1], translate: [0, 2, -0.4], color: 0x58dcff },
  ],
};

export const kingAndKnight: GeometrySpec = {
  type: 'group',
  rotate: [0.3, 0, 0],
  scale: [1.15, 1.15, 1.15],
  translate: [0, -0.8, 0],
  parts: [
    ...[0, 1, 2, 3].map((at): GeometrySpec => ({
      type: 'box',
      size: [0.9, 0.12, 0.9],
      translate: [at % 2 ? 0.45 : -0.45, -0.06, at < 2 ? -0.45 : 0.45],
      color: at % 3 ? 0x805236 : 0xd6b98c,
    })),
    { ...pieceGeometries['chess.k'], translate: [0.45, 0, -0.45], color: 0x433d44 },
    { ...pieceGeometries['chess.n'], translate: [-0.45, 0, 0.45], color: 0xf4e8d0 },
  ],
};

/** Birds that wheel up and outward in a spiral. */
export const flock: GeometrySpec = {
  type: 'group',
  rotate: [0.35, 0, -0.2],
  parts: Array.from({ length: 110 }, (_, at): GeometrySpec => {
    const along = at / 110;
    const angle = along * 13;
    const radius = 0.3 + along * 0.85 + Math.sin(at * 2.4) * 0.16;
    const size = 0.07 + along * 0.07;
    return {
      ...bird,
      scale: [size, size, size],
      rotate: [0, angle - Math.PI / 2, 0.5],
      translate: [Math.sin(angle) * radius, along * 1.6 - 0.9 + Math.cos(at * 1.7) * 0.12, Math.cos(angle) * radius],
      color: at % 3 ? 0x1c0f38 : 0xffe6a8,
    };
  }),
};

export const frogInBoat: GeometrySpec = {
  type: 'group',
  rotate: [0.3, 2.5, 0],
  scale: [0.85, 0.85, 0.85],
  translate: [0, -0.5, 0],
  parts: [boat, { ...paddle, rotate: [0, 0, 0.25], translate: [0, 0.72, -0.36] }],
};

/** A tower whose upper courses a ball has just sent flying. */
export const towerAndBall: GeometrySpec = {
  type: 'group',
  rotate: [0.25, 0, 0],
  scale: [0.4, 0.4, 0.4],
  translate: [0, -1, 0],
  parts: [
    ...Array.from({ length: 56 }, (_, at): GeometrySpec => {
      const course = Math.floor(at / 8);
      const angle = ((at + course / 2) * Math.PI) / 4;
      const flown = Math.max(0, course - 3) * (0.12 + 0.1 * Math.sin(at * 2.4));
      return {
        type: 'box',
        size: brickSize,
        rotate: [flown, angle, flown * Math.cos(at)],
        translate: [Math.sin(angle) * (1.25 + flown) + flown, course * 0.47 + flown, Math.cos(angle) * (1.25 + flown)],
        color: brickColors[(at + course) % 4],
      };
    }),
    { ...roof, rotate: [0, 0, -0.35], translate: [0.9, 4.6, 0] },
    { type: 'sphere', radius: 0.55, translate: [-2.1, 2.6, 0.9], color: 0x2d3a5c },
  ],
};

const dart: GeometrySpec = {
  type: 'group',
  parts: [
    { type: 'cone', radius: 0.11, height: 0.85, color: 0xf2f4f8 },
    {
      type: 'extrude',
      points: [
        [0, 0.1],
        [-0.42, -0.45],
        [0, -0.32],
        [0.42, -0.45],
      ],
      depth: 0.04,
      color: 0xff5a14,
    },
    { type: 'cone', radius: 0.07, height: 0.45, rotate: [Math.PI, 0, 0], translate: [0, -0.66, 0], color: 0x7fdcff },
  ],
};

export const planetAndShip: GeometrySpec = {
  type: 'group',
  parts: [
    { type: 'sphere', radius: 0.68, translate: [0, -0.15, 0], color: 0x2f8fe0 },
    {
      type: 'torus',
      radius: 1.02,
      tube: 0.14,
      scale: [1, 1, 0.1],
      rotate: [1.9, 0.3, 0],
      translate: [0, -0.15, 0],
      color: 0xffd9a8,
    },
    { ...dart, rotate: [-0.4, 0, -1.05], translate: [0.4, 0.7, 0.5] },
  ],
};

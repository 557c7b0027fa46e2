import type { GeometrySpec } from 'triptych-engine/shared';
import { pieceGeometries } from '../chess/looks/pieces.ts';
import { boat, paddle } from '../river/looks/creatures.ts';
import { bird } from '../swarm/looks/bird.ts';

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

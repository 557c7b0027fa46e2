import type { GeometrySpec } from 'triptych-engine/shared';
import { gradient, type Stops } from '../../common/gradient.ts';

/** Two swept wings that meet along the body: beak, tail, left tip, right tip. */
export const bird: GeometrySpec = {
  type: 'triangles',
  positions: [0, 0, -0.7, 0, -0.15, 0.35, -1, 0.7, 0.55, 1, 0.7, 0.55],
  indices: [0, 2, 1, 0, 1, 3],
};

const shadeToSun: Stops = [
  [0, 0x0a0820],
  [0.4, 0x1c0f38],
  [0.62, 0x6b1f55],
  [0.8, 0xf0704f],
  [1, 0xffe6a8],
];

/** Tints from deep shade to full sun. */
export const plumage = Uint32Array.from({ length: 64 }, (_, i) => gradient(shadeToSun, i / 63));

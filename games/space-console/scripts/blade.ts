import type { BufferGeometry } from 'three';
import { loft } from '../../common/scripts/shapes.ts';

export type Rib = [x: number, front: number, back: number, thickness: number];

/** A wing or a fin that reaches along +X. */
export const blade = (...ribs: Rib[]): BufferGeometry =>
  loft(
    ribs.map(([x, front, back, thickness]) => {
      const [near, far] = [front + (back - front) * 0.25, front + (back - front) * 0.8];
      const y = thickness / 2;
      return [
        [x, 0, front],
        [x, y, near],
        [x, y, far],
        [x, 0, back],
        [x, -y, far],
        [x, -y, near],
      ];
    }),
  );

import type { Square } from 'chess.js';

/** Squares are one unit wide, around the origin, with White on +Z. */
export const centerOf = (square: Square): { x: number; z: number } => ({
  x: 'abcdefgh'.indexOf(square[0]) - 3.5,
  z: 4.5 - Number(square[1]),
});

export function squareAt({ x, z }: { x: number; z: number }): Square | undefined {
  if (Math.abs(x) >= 4 || Math.abs(z) >= 4) return undefined;
  return `${'abcdefgh'[Math.floor(x + 4)]}${Math.floor(5 - z)}` as Square;
}

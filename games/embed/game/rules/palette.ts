import { clamp } from 'triptych-engine/shared';
import { gradient } from '../../../common/gradient.ts';

const shades = 24;

/** Even steps through some colours. They are few, since a three.js Mesh needs a material for each. */
export function paletteOf(colors: readonly number[]): number[] {
  const stops = colors.map((color, at) => [at / (colors.length - 1), color] as const);
  return Array.from({ length: shades }, (_, at) => gradient(stops, at / (shades - 1)));
}

export const shade = (palette: readonly number[], share: number): number =>
  palette[(clamp(share, 0, 1) * (palette.length - 1)) | 0];

import type { GeometrySpec } from 'triptych-engine/shared';

/** Each glyph is strokes through points on a grid 4 wide and 6 high; a point is two digits, x and y. */
const glyphs: Record<string, string> = {
  A: '00 26 40,12 32',
  B: '00 06 36 45 44 33 42 41 30 00,03 33',
  C: '45 36 16 05 01 10 30 41',
  D: '00 06 26 44 42 20 00',
  E: '46 06 00 40,03 33',
  F: '46 06 00,03 33',
  G: '45 36 16 05 01 10 30 41 43 23',
  H: '00 06,40 46,03 43',
  1: '15 26 20,10 30',
  2: '05 16 36 45 44 00 40',
  3: '05 16 36 45 44 33 42 41 30 10 01,23 33',
  4: '30 36 02 42',
  5: '46 06 04 34 43 41 30 10 01',
  6: '36 16 05 01 10 30 41 43 34 14 03',
  7: '06 46 10',
  8: '13 04 05 16 36 45 44 33 13 02 01 10 30 41 42 33',
};

const cell = 0.036;
const weight = 0.028;

/** A letter or digit that lies flat, and reads from +Z. */
export function lettering(glyph: string, x: number, z: number): GeometrySpec {
  const parts = glyphs[glyph].split(',').flatMap((stroke) => {
    const points = stroke.split(' ').map((point) => [(Number(point[0]) - 2) * cell, (Number(point[1]) - 3) * cell]);
    return points.slice(1).map(([x1, y1], at): GeometrySpec => {
      const [x0, y0] = points[at];
      return {
        type: 'plane',
        width: Math.hypot(x1 - x0, y1 - y0) + weight / 2,
        height: weight,
        rotate: [0, 0, Math.atan2(y1 - y0, x1 - x0)],
        translate: [(x0 + x1) / 2, (y0 + y1) / 2, 0],
      };
    });
  });
  return { type: 'group', parts, rotate: [-Math.PI / 2, 0, 0], translate: [x, 0.004, z] };
}

/** Levels for navigation meshes, made of blocks that stand on the axes. */

/** From (x, z) to (x, z), and from `bottom` to `top`. With `farTop`, its top slopes to that height at the greater x. */
export interface Block {
  from: [x: number, z: number];
  to: [x: number, z: number];
  top: number;
  bottom?: number;
  farTop?: number;
}

export const block = (x0: number, z0: number, x1: number, z1: number, top = 3, more: Partial<Block> = {}): Block => ({
  from: [x0, z0],
  to: [x1, z1],
  top,
  ...more,
});

export const ground = (half: number): Block => block(-half, -half, half, half, 0, { bottom: -1 });

const faces = [
  2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
];

export function trianglesOf(blocks: Block[]): { positions: number[]; indices: number[] } {
  const cornersOf = ({ from, to, top, bottom = 0, farTop = top }: Block): number[] =>
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [
      (i & 1 ? to : from)[0],
      i & 2 ? (i & 1 ? farTop : top) : bottom,
      (i & 4 ? to : from)[1],
    ]);
  return { positions: blocks.flatMap(cornersOf), indices: blocks.flatMap((_, at) => faces.map((i) => at * 8 + i)) };
}

/**
 * A fort of 24 m with walls 3 m high, in a field that reaches `half` from the middle. Its one gap, at z = 12, is 3 m wide. Inside,
 * stairs at z = -8 and a ramp at z = 8 rise along x to a walkway at x = 8 to 11, with ground under it. A tower stands at (-7, 0),
 * and rocks lie in the field.
 */
export function fort(half = 20): Block[] {
  const rocks: Block[] = [];
  for (let x = 6 - half, n = 0; x < half - 6; x += 9) {
    for (let z = 6 - half; z < half - 6; z += 9, n++) {
      const [left, back] = [x + ((n * 7) % 5), z + ((n * 3) % 4)];
      if (Math.max(Math.abs(left), Math.abs(back)) > 19)
        rocks.push(block(left, back, left + 1 + (n % 3) / 2, back + 1 + (n % 2), 1.5));
    }
  }
  return [
    ground(half),
    ...[block(-12, -12, 12, -11), block(-12, -11, -11, 11), block(11, -11, 12, 11)],
    ...[block(-12, 11, -1.5, 12), block(1.5, 11, 12, 12)],
    block(8, -9, 11, 9, 3, { bottom: 2.7 }),
    ...Array.from({ length: 15 }, (_, step) => block(3.5 + step * 0.3, -9, 3.8 + step * 0.3, -7, (step + 1) * 0.2)),
    block(2, 7, 8, 9, 0, { farTop: 3, bottom: -0.1 }),
    block(-8.5, -1.5, -5.5, 1.5, 6),
    ...rocks,
  ];
}

/** Whether the middle of someone's body is inside a block, whose feet are at a point. */
export const isInside = (blocks: Block[], { x, y, z }: { x: number; y: number; z: number }): boolean =>
  blocks.some(({ from, to, top, bottom = 0, farTop = top }) => {
    const height = top + ((farTop - top) * (x - from[0])) / (to[0] - from[0]);
    return x > from[0] && x < to[0] && z > from[1] && z < to[1] && y + 0.6 > bottom && y + 0.6 < height;
  });

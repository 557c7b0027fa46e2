import { SphereGeometry, TorusGeometry, type BufferGeometry } from 'three';
import { box, loft, mirrored, turned, type Point } from '../../common/scripts/shapes.ts';
import { createModel, type Piece } from './model.ts';
import { blade } from './blade.ts';

type Frame = [z: number, halfWidth: number, top: number, bottom: number];

/** A body with a sharp edge along each side. */
const body = (...frames: Frame[]): BufferGeometry =>
  loft(
    frames.map(([z, width, top, bottom]) => {
      const side: Point[] = [
        [width * 0.6, bottom, z],
        [width, 0, z],
        [width * 0.8, top * 0.6, z],
        [width * 0.36, top, z],
      ];
      return [...side, ...side.map(([x, y]): Point => [-x, y, z]).reverse()];
    }),
  );

const otherSide = (pieces: Piece[]): Piece[] => pieces.map(([paint, geometry]) => [paint, mirrored(geometry)]);

const nozzle = (radius: number, z: number): Piece[] => [
  [
    'frame',
    turned([
      [radius * 0.8, z - 0.9],
      [radius, z - 0.4],
      [radius * 0.92, z],
      [radius * 0.8, z],
      [radius * 0.7, z - 0.3],
    ]),
  ],
  [
    'plasma',
    turned([
      [radius * 0.74, z - 0.22],
      [0, z - 0.1],
    ]),
  ],
];

const fuselage: Piece[] = [
  ['accent', body([-6.6, 0.06, 0.02, -0.04], [-5.5, 0.4, 0.18, -0.2])],
  [
    'hull',
    body(
      [-5.5, 0.4, 0.18, -0.2],
      [-3.6, 0.76, 0.44, -0.38],
      [-1.2, 1.02, 0.66, -0.5],
      [1.2, 1.25, 0.76, -0.55],
      [2.9, 1.1, 0.6, -0.48],
    ),
  ],
  ['frame', body([2.9, 1, 0.52, -0.42], [3.6, 0.78, 0.4, -0.34])],
  ['frame', body([-4.3, 0.2, 0.36, 0], [-2.6, 0.66, 0.64, 0], [-0.7, 0.62, 0.76, 0])],
  [
    'glass',
    new SphereGeometry(1, 28, 18)
      .rotateX(Math.PI / 2)
      .scale(0.47, 0.5, 1.6)
      .rotateX(-0.1)
      .translate(0, 0.54, -2.3),
  ],
  ['accent', body([-1.6, 0.42, 1, 0], [0.2, 0.56, 1.04, 0], [2.6, 0.36, 0.72, 0])],
  ...[0, 1, 2, 3].map((at): Piece => ['frame', box([0.3, 0.06, 0.14], [0, 1 - at * 0.04, 0.6 + at * 0.3])]),
  ...nozzle(0.44, 4.1),
];

const engine: Piece[] = [
  [
    'frame',
    turned([
      [0, -1.5],
      [0.22, -0.9],
      [0.5, -0.8],
      [0.5, -1.2],
      [0.58, -1.2],
      [0.64, -0.8],
    ]),
  ],
  [
    'hull',
    turned([
      [0.64, -0.8],
      [0.72, 0],
      [0.74, 1.1],
    ]),
  ],
  [
    'accent',
    turned([
      [0.74, 1.1],
      [0.74, 1.6],
    ]),
  ],
  [
    'hull',
    turned([
      [0.74, 1.6],
      [0.72, 2.4],
      [0.68, 2.9],
      [0.5, 2.9],
    ]),
  ],
  [
    'frame',
    turned([
      [0.54, 2.9],
      [0.54, 3.6],
    ]),
  ],
  ['plasma', new TorusGeometry(0.56, 0.035, 6, 24).translate(0, 0, 3.14)],
  ...Array.from({ length: 8 }, (_, at): Piece => [
    'frame',
    box([0.16, 0.1, 1.2], [0, 0.63, 3.4]).rotateZ((at * Math.PI) / 4),
  ]),
  ...nozzle(0.66, 4.4),
  ['hull', blade([0.6, 0.7, 2.9, 0.16], [1.75, 2.5, 3.55, 0.08]).rotateZ(1.25)],
  ['accent', blade([1.75, 2.5, 3.55, 0.08], [2.2, 3.2, 3.8, 0.04]).rotateZ(1.25)],
];

const starboard: Piece[] = [
  ...engine.map(([paint, geometry]): Piece => [paint, geometry.translate(1.9, 0, 0)]),
  ['frame', blade([0.7, -2.4, 3, 0.5], [1.6, -0.4, 2.8, 0.4])],
  ['hull', blade([0.5, -4.4, -3.1, 0.12], [1.45, -3.3, -2.9, 0.06])],
  ['accent', blade([1.45, -3.3, -2.9, 0.06], [1.7, -3.02, -2.84, 0.03])],
  ['plasma', box([0.04, 0.04, 1.9], [0, 0, 0]).rotateY(0.1).translate(1.04, 0.2, -0.3)],
];

const wing: Piece[] = [
  ['frame', blade([-0.3, -1.2, 1.2, 0.26], [0.5, -1.2, 1.3, 0.26])],
  ['hull', blade([0.5, -1.6, 1.4, 0.3], [2.3, -0.1, 1.65, 0.18])],
  ['accent', blade([2.3, -0.1, 1.65, 0.18], [2.8, 0.3, 1.72, 0.15])],
  ['hull', blade([2.8, 0.3, 1.72, 0.15], [3.7, 1.05, 1.85, 0.1])],
  ['frame', blade([0.8, 1.2, 1.7, 0.1], [3.2, 1.5, 1.95, 0.06])],
  [
    'frame',
    turned(
      [
        [0, -0.9],
        [0.04, -0.8],
        [0.05, 0.3],
        [0.13, 0.6],
        [0.13, 2],
        [0, 2.2],
      ],
      16,
    ).translate(3.75, 0, 0),
  ],
  ['lamp', new SphereGeometry(0.08, 8, 6).translate(3.75, 0, 2.22)],
];

/** A ship about 11 units long that faces -Z. Its clips, `spread` and `sweep`, swing the wings out and back. */
export async function makeShip(): Promise<Uint8Array> {
  const model = await createModel(5);
  model.part('hull', [...fuselage, ...starboard, ...otherSide(starboard)]);
  const right = model.part('right wing', wing, [2.3, -0.05, 1]);
  const left = model.part('left wing', otherSide(wing), [-2.3, -0.05, 1]);

  const eased = Array.from({ length: 13 }, (_, at) => (1 - Math.cos((at / 12) * Math.PI)) / 2);
  for (const [name, steps] of Object.entries({ sweep: eased, spread: eased.toReversed() })) {
    const swing = (side: number): Point[] =>
      steps.map((swept) => [0, side * -0.5 * swept, side * (0.04 - 0.36 * swept)]);
    model.clip(name, 1.4, [
      [right, swing(1)],
      [left, swing(-1)],
    ]);
  }
  return model.toGlb();
}

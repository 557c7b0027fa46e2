import { SphereGeometry, TorusGeometry } from 'three';
import { box, turned, type Point } from '../../common/scripts/shapes.ts';
import { createModel, type Piece } from './model.ts';

/** Copies of some pieces at even angles around Z. */
const around = (count: number, make: (at: number) => Piece[]): Piece[] =>
  Array.from({ length: count }, (_, at) =>
    make(at).map(([paint, geometry]): Piece => [paint, geometry.rotateZ((at / count) * 2 * Math.PI)]),
  ).flat();

const wheel: Piece[] = [
  [
    'hull',
    turned(
      [
        [22, -1.2],
        [22.8, -2],
        [25, -2],
        [25.8, -1.1],
        [25.8, 1.1],
        [25, 2],
        [22.8, 2],
        [22, 1.2],
        [22, -1.2],
      ],
      72,
    ),
  ],
  [
    'frame',
    turned(
      [
        [25.9, -0.6],
        [25.9, 0.6],
      ],
      72,
    ),
  ],
  ['frame', new TorusGeometry(13, 0.35, 6, 48)],
  ['plasma', new TorusGeometry(21.9, 0.1, 4, 72)],
  [
    'hull',
    turned([
      [2, -3],
      [4.6, -1.6],
      [4.6, 1.6],
      [2, 3],
    ]),
  ],
  ...around(6, () => [
    [
      'hull',
      turned(
        [
          [0.7, 4],
          [0.7, 22.2],
        ],
        16,
      ).rotateY(Math.PI / 2),
    ],
    ['frame', box([2.6, 2, 2], [13, 0, 0])],
    ['accent', box([4.8, 2.6, 4.8], [23.9, 0, 0])],
  ]),
  ...around(18, () => [['frame', box([4.2, 0.5, 4.3], [23.9, 0, 0]).rotateZ(Math.PI / 18)]]),
  ...around(108, (at) =>
    (at * at) % 7 === 2
      ? []
      : [
          ['lamp', box([0.34, 0.7, 4.06], [23.9, 0, 0])],
          ['lamp', box([0.1, 0.6, 0.3], [25.92, 0, 0])],
        ],
  ),
];

const spindle: Piece[] = [
  [
    'frame',
    turned(
      [
        [0, -27],
        [0.7, -26],
        [0.7, -12],
        [1.8, -11],
        [1.8, 12],
        [0.25, 15],
        [0.12, 23],
      ],
      16,
    ),
  ],
  [
    'hull',
    turned([
      [1.8, 4],
      [3.4, 5],
      [3.4, 8],
      [5.4, 9],
      [5.4, 10.4],
      [2.4, 12],
      [1, 13.4],
    ]),
  ],
  [
    'lamp',
    turned([
      [5.45, 9.55],
      [5.45, 9.8],
    ]),
  ],
  [
    'accent',
    turned([
      [3.45, 5.6],
      [3.45, 6.8],
    ]),
  ],
  ['plasma', new SphereGeometry(0.35, 8, 6).translate(0, 0, 23)],
  ...around(5, () => [
    [
      'hull',
      turned(
        [
          [0, -11],
          [1, -10.5],
          [1.3, -9.5],
          [1.3, -6],
          [1, -5],
          [0, -4.5],
        ],
        16,
      ).translate(2.8, 0, 0),
    ],
  ]),
  ...around(2, () =>
    [-17, -23].flatMap((z): Piece[] => [
      ['frame', box([19, 0.3, 0.3], [9.5, 0, z])],
      ...[5, 9, 13, 17].map((x): Piece => ['solar', box([3.6, 0.12, 5], [x, 0, z])]),
    ]),
  ),
];

/** A wheel 52 units across, on a spindle along Z. Its clip, `spin`, turns the wheel. */
export async function makeStation(): Promise<Uint8Array> {
  const model = await createModel(14);
  model.part('spindle', spindle);
  const quarters = [0, 1, 2, 3, 4].map((at): Point => [0, 0, (at * Math.PI) / 2]);
  model.clip('spin', 90, [[model.part('wheel', wheel), quarters]]);
  return model.toGlb();
}

import { MathUtils, type BufferGeometry } from 'three';
import { faceted, mix, painted, shade, type Paint } from '../../../common/scripts/paint.ts';
import { createPaintedModel } from '../../../common/scripts/painted-model.ts';
import { addFigure, skinned, type Skeleton } from '../../../common/scripts/rig.ts';
import { box, column, insideOut, mirrored, polygon, sheet, type Point } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { heroClips } from './hero-clips.ts';

const { lerp } = MathUtils;
const { arc, brass, crimson, gold } = palette;
const [tunic, trousers, leather, steel] = [0x5c7898, 0x58546c, 0x966c4c, 0xb8c0d4];

const limbs = (side: string, x: number): Skeleton => ({
  [`UpperArm.${side}`]: [[0.23 * x, 1.42, 0], 'Chest'],
  [`Forearm.${side}`]: [[0.23 * x, 1.13, 0], `UpperArm.${side}`],
  [`Hand.${side}`]: [[0.23 * x, 0.83, 0], `Forearm.${side}`],
  [`Thigh.${side}`]: [[0.11 * x, 0.92, 0], 'Pelvis'],
  [`Shin.${side}`]: [[0.11 * x, 0.51, 0], `Thigh.${side}`],
  [`Foot.${side}`]: [[0.11 * x, 0.1, 0], `Shin.${side}`],
});

// The legs turn with `Pelvis` and the cape hangs from `Hips`, so a layer on `Spine` aims true and leaves both alone.
const skeleton: Skeleton = {
  Hips: [[0, 0.95, 0]],
  Pelvis: [[0, 0.95, 0], 'Hips'],
  Spine: [[0, 1.05, 0], 'Hips'],
  Chest: [[0, 1.3, 0], 'Spine'],
  Head: [[0, 1.52, 0], 'Chest'],
  Cape: [[0, 1.15, -0.2], 'Hips'],
  CapeMiddle: [[0, 0.85, -0.26], 'Cape'],
  CapeHem: [[0, 0.55, -0.3], 'CapeMiddle'],
  ...limbs('L', 1),
  ...limbs('R', -1),
};

const part = (bones: string | string[], paint: Paint, shape: BufferGeometry): BufferGeometry =>
  skinned(skeleton, bones, painted(paint, shape));

function armAndLeg(side: 'L' | 'R'): BufferGeometry[] {
  const on = (bone: string, paint: Paint, x: number, shape: BufferGeometry) =>
    part(`${bone}.${side}`, paint, side === 'L' ? shape.translate(x, 0, 0) : mirrored(shape.translate(x, 0, 0)));
  // prettier-ignore
  return [
    on('UpperArm', tunic, 0.23, column(6, [[1.09, 0.05], [1.3, 0.072], [1.45, 0.06]])),
    on('UpperArm', steel, 0.25, column(6, [[1.3, 0.1], [1.42, 0.112], [1.5, 0.06]])),
    on('UpperArm', gold, 0.25, column(6, [[1.275, 0.102], [1.305, 0.106]])),
    on('Forearm', leather, 0.23, column(6, [[0.87, 0.044], [1.06, 0.068], [1.16, 0.05]])),
    on('Forearm', brass, 0.23, column(6, [[0.89, 0.054], [0.93, 0.058]])),
    on('Hand', shade(leather, 0.6), 0.23, column(5, [[0.775, 0.035], [0.82, 0.058], [0.885, 0.04]])),
    on('Thigh', trousers, 0.11, column(6, [[0.47, 0.068], [0.76, 0.1], [0.95, 0.09]])),
    on('Shin', leather, 0.11, column(6, [[0.08, 0.058], [0.2, 0.06], [0.42, 0.082]])),
    on('Shin', shade(leather, 1.5), 0.11, column(6, [[0.4, 0.088], [0.5, 0.098], [0.54, 0.06]])),
    on('Foot', shade(leather, 0.7), 0.11, column(6, [
      [0, 0.072, 0.16, 0.05], [0.06, 0.072, 0.15, 0.05], [0.15, 0.055, 0.07],
    ])),
  ];
}

// prettier-ignore
const torso = (): BufferGeometry[] => [
  part(['Chest', 'Spine'], tunic, column(8, [
    [1, 0.165, 0.125], [1.15, 0.17, 0.13], [1.35, 0.21, 0.15], [1.5, 0.12, 0.1],
  ])),
  part('Chest', steel, column(6, [[1.14, 0.1, 0.08, 0.075], [1.3, 0.16, 0.11, 0.08], [1.42, 0.12, 0.08, 0.07]])),
  part('Pelvis', shade(tunic, 0.8), column(8, [[0.72, 0.24, 0.18], [1, 0.17, 0.13]])),
  part('Hips', leather, column(8, [[0.97, 0.195, 0.15], [1.05, 0.185, 0.145]])),
  part('Hips', gold, box([0.08, 0.09, 0.03], [0, 1.01, 0.145])),
  part('Hips', leather, box([0.07, 0.13, 0.12], [-0.21, 0.93, 0.03])),
];

// prettier-ignore
function hood(): BufferGeometry[] {
  // A column laid along Z: from the point that hangs behind, to the rim round the face.
  const lying = (shape: BufferGeometry) => shape.rotateX(Math.PI / 2).translate(0, 1.65, 0);
  const cowl = column(7, [
    [-0.33, 0, 0, 0.07], [-0.21, 0.06, 0.07, -0.02], [-0.1, 0.135, 0.145], [0.03, 0.15, 0.165], [0.14, 0.125, 0.15],
  ]);
  const rim = column(7, [[0.135, 0.13, 0.155], [0.165, 0.122, 0.148], [0.165, 0.1, 0.125]], { end: false });
  const mantle = column(10, [[1.34, 0.25, 0.215, -0.025], [1.47, 0.225, 0.18, -0.02], [1.56, 0.11, 0.11]]);
  return [
    part('Head', ({ y }) => shade(crimson, lerp(0.8, 1.5, (y - 1.5) / 0.3)), lying(cowl)),
    part('Head', gold, lying(rim)),
    part('Head', 0x16121f, lying(column(7, [[0.14, 0.105, 0.13], [0.16, 0.105, 0.13]]))),
    part('Chest', crimson, mantle),
    part('Chest', gold, column(10, [[1.31, 0.256, 0.224, -0.025], [1.342, 0.252, 0.217, -0.025]])),
  ];
}

/** A place on the cape: `across` runs from -1 to 1, and `down` from 0 at the shoulders to 1 at the hem. */
function onCape(across: number, down: number, out = 0): Point {
  const angle = across * lerp(1.25, 1.1, down);
  const [width, depth] = [lerp(0.225, 0.41, down) + out, lerp(0.19, 0.37, down ** 0.8) + out];
  return [-Math.sin(angle) * width, lerp(1.4, 0.46, down) + 0.16 * down * across ** 2, -Math.cos(angle) * depth];
}

const onCapeBones = (shape: BufferGeometry) => skinned(skeleton, ['Chest', 'Cape', 'CapeMiddle', 'CapeHem'], shape);

/** A diamond on the back of the cape. */
function emblem(size: number, out: number): BufferGeometry {
  const corners = [0, 1, 2, 3, 4].map((at) => [Math.sin((-at * Math.PI) / 2), Math.cos((at * Math.PI) / 2)]);
  return polygon([[0, 0], ...corners].map(([x, y]) => onCape(x * size * 2.1, 0.33 - y * size, out)));
}

function cape(): BufferGeometry[] {
  const columns = 10;
  const downs = [1, 0.94, 0.76, 0.58, 0.42, 0.26, 0.11, 0];
  const cloth = sheet(columns, downs.length - 1, (u, v) => {
    const down = downs[Math.round(v * (downs.length - 1))];
    const fold = Math.round(u * columns) % 2;
    return onCape(u * 2 - 1, down + (down > 0.9 ? fold * 0.05 : 0), (fold - 1) * 0.06 * down ** 1.5);
  });
  const outside = faceted(
    ({ index }, { y }) =>
      index < columns * 2 ? gold : mix(shade(crimson, 1.45), shade(crimson, 0.75), (y - 0.7) / 0.7),
    cloth,
  );
  return [outside, painted(0x6a1c30, insideOut(cloth)), painted(gold, emblem(0.15, 0.012))].map(onCapeBones);
}

/** The warden: 1.8 m tall, facing +Z. */
export function makeHero(): Promise<Uint8Array> {
  const model = createPaintedModel();
  const Painted = [...torso(), ...hood(), ...cape(), ...armAndLeg('L'), ...armAndLeg('R')];
  const eyes = [-0.045, 0.045].map((x) => part('Head', arc, box([0.04, 0.018, 0.01], [x, 1.66, 0.165])));
  const Glow = [...eyes, onCapeBones(painted(arc, emblem(0.075, 0.024)))];
  addFigure(model, 'Warden', skeleton, { Painted, Glow }, heroClips);
  return model.toGlb();
}

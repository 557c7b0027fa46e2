import { MathUtils, type BufferGeometry } from 'three';
import { times } from '../../../common/scripts/noise.ts';
import { mix, painted, shade, type Paint } from '../../../common/scripts/paint.ts';
import { createPaintedModel, type Parts } from '../../../common/scripts/painted-model.ts';
import { addFigure, skinned, wave, type Bones, type Clip, type Skeleton } from '../../../common/scripts/rig.ts';
import { column, mirrored, open, polygon, rod, type Point, type Ring } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';

const { smoothstep } = MathUtils;
const [ash, soot, bone, eye] = [0x4e465a, 0x282430, 0xc8b8a8, 0xffa818];

/** Three legs a side. Those that are `inStep` swing together, so that three feet are always down. */
const legs = [1, -1].flatMap((side) =>
  [1, 0, -1].map((row) => ({
    name: `Leg${2 - row}.${side > 0 ? 'L' : 'R'}`,
    side,
    inStep: side > 0 === (row === 0),
    hip: [side * 0.13, 0.33, row * 0.13] satisfies Point,
    knee: [side * 0.31, 0.42, row * 0.24] satisfies Point,
    foot: [side * 0.38, 0, row * 0.36] satisfies Point,
  })),
);

const skeleton: Skeleton = {
  Body: [[0, 0.36, 0]],
  Head: [[0, 0.46, 0.18], 'Body'],
  ...Object.fromEntries(legs.map(({ name, hip }) => [name, [hip, 'Body']])),
};

const part = (name: string, paint: Paint, shape: BufferGeometry) => skinned(skeleton, name, painted(paint, shape));
const pair = (name: string, paint: Paint, shape: BufferGeometry) =>
  [shape, mirrored(shape)].map((side) => part(name, paint, side));

/** A column that lies along Z at a height, with a ridge on top. A ring's last number lowers it. */
const lying = (y: number, rings: Ring[]) =>
  column(5, rings, open)
    .rotateX(Math.PI / 2)
    .translate(0, y, 0);

const hide: Paint = ({ y }) => mix(soot, ash, (y - 0.3) / 0.4);
const horn: Paint = ({ y }) => mix(ash, bone, (y - 0.6) / 0.25);

// prettier-ignore
const eyes = (size: number) => pair('Head', eye, polygon([
  [0.02, 0.47, 0.47], [0.1 + size, 0.49 - size, 0.425], [0.13 + size, 0.56 + size, 0.37], [0.05, 0.53 + size, 0.44],
]));

/** Shards of ember along its back, which show from any side. */
const crest = (count: number): BufferGeometry[] =>
  times(count, (at) => {
    const [y, z] = [0.68 - at * 0.06, 0.06 - at * 0.18];
    const shard = rod(3, [0, y, z], [0, y + 0.22 - at * 0.02, z - 0.12], [0.065, 0], open);
    return part('Body', (point) => (point.y > y + 0.1 ? shade(0xff4814, 0.55) : shade(0xff2010, 0.1)), shard);
  });

// prettier-ignore
const plates: Ring[][] = [
  [[-0.52, 0, 0, 0.14], [-0.36, 0.17, 0.16, 0.05], [-0.26, 0.23, 0.21, 0.01]],
  [[-0.21, 0.26, 0.25], [-0.06, 0.27, 0.27, -0.02]],
  [[0, 0.27, 0.27, -0.02], [0.12, 0.23, 0.23, -0.02], [0.24, 0.1, 0.1]],
];

// prettier-ignore
const nearParts = (): Parts => ({
  Painted: [
    ...plates.map((rings) => part('Body', hide, lying(0.46, rings))),
    part('Head', hide, lying(0.48, [[0.14, 0.12, 0.12], [0.3, 0.185, 0.16], [0.48, 0, 0, 0.06]])),
    ...pair('Head', horn, rod(3, [0.09, 0.56, 0.27], [0.25, 0.71, 0.29], [0.06, 0.045], open)),
    ...pair('Head', horn, rod(3, [0.245, 0.69, 0.285], [0.18, 0.92, 0.39], [0.048, 0], open)),
    ...pair('Head', bone, rod(3, [0.11, 0.38, 0.33], [0.05, 0.3, 0.56], [0.04, 0], open)),
    ...legs.flatMap(({ name, hip, knee, foot }) => [
      part(name, soot, rod(3, hip, knee, [0.04, 0.05], open)),
      part(name, hide, rod(3, knee, foot, [0.06, 0], { end: false })),
    ]),
  ],
  Glow: [
    ...eyes(0.02),
    ...crest(3),
    // The fire inside shows between the plates.
    part('Body', shade(palette.ember, 0.5), lying(0.46, [plates[0][2], plates[1][0]])),
    part('Body', shade(palette.ember, 0.5), lying(0.46, [plates[1][1], plates[2][0]])),
  ],
});

// prettier-ignore
const farParts = (): Parts => ({
  Painted: [
    part('Body', hide, lying(0.46, [[-0.52, 0, 0, 0.14], [-0.03, 0.3, 0.29, -0.02], [0.48, 0, 0, 0.04]])),
    ...pair('Head', horn, rod(3, [0.14, 0.54, 0.2], [0.23, 0.92, 0.36], [0.06, 0], open)),
    ...legs.map(({ name, hip: [x, , z], foot }) => part(name, soot, rod(3, [x * 1.5, 0.45, z], foot, [0.06, 0], open))),
  ],
  Glow: [...eyes(0.045), ...crest(2)],
});

function scuttle(bones: Bones, phase: number, stride: number): void {
  for (const { name, side, inStep } of legs) {
    const step = phase + (inStep ? 0 : 0.5);
    bones[name].rotation.set(0, -side * stride * wave(step), side * stride * 0.8 * Math.max(0, wave(step + 0.25)));
  }
}

const clips: Record<string, Clip> = {
  Run: {
    seconds: 0.32,
    steps: 8,
    pose(bones, phase) {
      bones.Body.position.y += 0.02 + 0.025 * wave(phase * 2);
      bones.Body.rotation.set(0.04, 0.07 * wave(phase), 0.07 * wave(phase + 0.25));
      bones.Head.rotation.y = -0.12 * wave(phase);
      scuttle(bones, phase, 0.6);
    },
  },
  Attack: {
    seconds: 0.7,
    steps: 14,
    // It rears up, and butts at 0.45 s.
    pose(bones, phase) {
      const rear = smoothstep(phase, 0, 0.45) - smoothstep(phase, 0.48, 0.64);
      const lunge = smoothstep(phase, 0.48, 0.64) - smoothstep(phase, 0.68, 1);
      bones.Body.position.set(0, 0.36 + 0.17 * rear, 0.26 * lunge - 0.1 * rear);
      bones.Body.rotation.x = 0.2 * lunge - 0.7 * rear;
      bones.Head.rotation.x = 0.5 * lunge + 0.25 * rear;
      scuttle(bones, phase * 2, 0.35);
    },
  },
  Die: {
    seconds: 0.6,
    steps: 12,
    // It is thrown on to its back, curls up and crumbles into the ground.
    pose(bones, phase) {
      bones.Body.position.set(0, 0.36 + 1.7 * phase - 2.2 * phase ** 2, -0.4 * phase);
      bones.Body.rotation.x = -2.7 * smoothstep(phase, -0.2, 0.8) + 0.28;
      bones.Body.scale.setScalar(1 - 0.95 * smoothstep(phase, 0.5, 1));
      for (const { name, side } of legs) bones[name].rotation.z = side * (0.9 * wave(phase * 0.7));
    },
  },
};

function make(parts: Parts): Promise<Uint8Array> {
  const model = createPaintedModel();
  addFigure(model, 'Imp', skeleton, parts, clips);
  return model.toGlb();
}

/** An ash imp: 0.9 m to the tips of its horns, facing +Z. */
export const makeEnemy = (): Promise<Uint8Array> => make(nearParts());

/** The same bones and clips in a quarter of the triangles, with bigger eyes. */
export const makeFarEnemy = (): Promise<Uint8Array> => make(farParts());

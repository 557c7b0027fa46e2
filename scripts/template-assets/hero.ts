import type { BufferGeometry } from 'three';
import { painted } from '../../games/common/scripts/paint.ts';
import { createPaintedModel } from '../../games/common/scripts/painted-model.ts';
import { addFigure, skinned, wave, type Bones, type Clip, type Skeleton } from '../../games/common/scripts/rig.ts';
import { box, column, type Ring } from '../../games/common/scripts/shapes.ts';

const colors = { shell: 0xf7f3ea, suit: 0xf2643a, joint: 0x35455e, eye: 0x7ff0ff, pack: 0x2f9db0, lamp: 0xffd54a };

/** The hero faces +Z, so its left is +X. */
const sides = Object.entries({ L: 1, R: -1 });

const skeleton: Skeleton = { Hips: [[0, 0.62, 0]], Chest: [[0, 0.74, 0], 'Hips'], Head: [[0, 1.1, 0], 'Chest'] };
for (const [side, x] of sides) {
  skeleton[`Arm.${side}`] = [[x * 0.31, 1.02, 0], 'Chest'];
  skeleton[`Forearm.${side}`] = [[x * 0.31, 0.8, 0], `Arm.${side}`];
  skeleton[`Thigh.${side}`] = [[x * 0.12, 0.6, 0], 'Hips'];
  skeleton[`Shin.${side}`] = [[x * 0.12, 0.34, 0], `Thigh.${side}`];
}

const part = (bone: string, color: number, shape: BufferGeometry) => skinned(skeleton, bone, painted(color, shape));

/** An upright, eight-sided piece whose ends are bevelled. */
function pod(bottom: number, top: number, radius: number, depth = radius): BufferGeometry {
  const bevel = Math.min(radius * 0.35, (top - bottom) / 3);
  const ring = (y: number, inset: number): Ring => [y, radius - inset, depth - inset];
  return column(8, [ring(bottom, bevel), ring(bottom + bevel, 0), ring(top - bevel, 0), ring(top, bevel)]);
}

function body(): BufferGeometry[] {
  return [
    part('Hips', colors.joint, pod(0.53, 0.74, 0.21, 0.16)),
    part('Chest', colors.suit, pod(0.68, 1.1, 0.26, 0.2)),
    part('Chest', colors.shell, box([0.16, 0.12, 0.04], [0, 0.92, 0.18])),
    part('Chest', colors.pack, pod(0.72, 1.06, 0.19, 0.11).translate(0, 0, -0.24)),
    part('Chest', colors.lamp, box([0.12, 0.07, 0.04], [0, 0.93, -0.34])),
    part('Head', colors.shell, pod(1.1, 1.58, 0.32, 0.28)),
    part('Head', colors.joint, pod(1.2, 1.49, 0.26, 0.15).translate(0, 0, 0.16)),
    part('Head', colors.joint, pod(1.56, 1.72, 0.015)),
    part('Head', colors.lamp, pod(1.69, 1.79, 0.055)),
    ...sides.flatMap(([side, x]) => [
      part('Head', colors.eye, box([0.05, 0.1, 0.02], [x * 0.065, 1.345, 0.3])),
      part('Head', colors.suit, pod(1.26, 1.43, 0.06, 0.09).translate(x * 0.3, 0, 0)),
      part(`Arm.${side}`, colors.suit, pod(0.78, 1.07, 0.075).translate(x * 0.31, 0, 0)),
      part(`Forearm.${side}`, colors.shell, pod(0.56, 0.82, 0.085).translate(x * 0.31, 0, 0)),
      part(`Thigh.${side}`, colors.joint, pod(0.3, 0.62, 0.085).translate(x * 0.12, 0, 0)),
      part(`Shin.${side}`, colors.shell, pod(0.08, 0.36, 0.1).translate(x * 0.12, 0, 0)),
      part(`Shin.${side}`, colors.suit, pod(0, 0.12, 0.11, 0.16).translate(x * 0.12, 0, 0.04)),
    ]),
  ];
}

/** Radians: how far the arm and the thigh swing forward, the arm lifts sideways, and the elbow and the knee bend. */
type Limbs = Record<'arm' | 'lift' | 'elbow' | 'thigh' | 'knee', number>;

function poseLimbs(bones: Bones, limbsOn: (x: number) => Limbs): void {
  for (const [side, x] of sides) {
    const { arm, lift, elbow, thigh, knee } = limbsOn(x);
    bones[`Arm.${side}`].rotation.set(-arm, 0, x * lift);
    bones[`Forearm.${side}`].rotation.x = -elbow;
    bones[`Thigh.${side}`].rotation.x = -thigh;
    bones[`Shin.${side}`].rotation.x = knee;
  }
}

const clips: Record<string, Clip> = {
  Idle: {
    seconds: 3,
    pose(bones, phase) {
      bones.Chest.position.y += 0.012 * wave(phase * 2);
      bones.Head.rotation.y = 0.2 * wave(phase);
      poseLimbs(bones, () => ({ arm: 0, lift: 0.14 + 0.03 * wave(phase * 2), elbow: 0.25, thigh: 0, knee: 0 }));
    },
  },
  Run: {
    seconds: 0.52,
    pose(bones, phase) {
      bones.Hips.position.y += 0.01 - 0.035 * wave(phase * 2 + 0.25);
      bones.Chest.rotation.set(0.2, 0.18 * wave(phase), 0);
      bones.Head.rotation.set(-0.12, -0.18 * wave(phase), 0);
      poseLimbs(bones, (x) => {
        const stride = x * wave(phase);
        // The knee bends most while its leg swings forward.
        const knee = 0.85 + 0.7 * x * wave(phase + 0.3);
        return { arm: -0.9 * stride, lift: 0.2, elbow: 1.3, thigh: 0.2 + 0.85 * stride, knee };
      });
    },
  },
  Jump: {
    seconds: 0.8,
    steps: 8,
    pose(bones, phase) {
      bones.Head.rotation.x = -0.12;
      const lift = 1.15 + 0.15 * wave(phase);
      poseLimbs(bones, (x) => ({ arm: -0.3 * x, lift, elbow: 0.6, thigh: 0.35 + 0.65 * x, knee: 0.9 + 0.3 * x }));
    },
  },
};

export function makeHero(): Promise<Uint8Array> {
  const model = createPaintedModel();
  addFigure(model, 'Hero', skeleton, { Paint: body() }, clips);
  return model.toGlb({ compress: false });
}

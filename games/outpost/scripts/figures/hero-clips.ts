import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { orient, reach, wave, type Bones, type Clip } from '../../../common/scripts/rig.ts';
import type { Point } from '../../../common/scripts/shapes.ts';

const { lerp, smoothstep } = MathUtils;

const turn = (x: number, y = 0, z = 0): Quaternion => new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ'));
const sides = [
  ['L', 1],
  ['R', -1],
] as const;

/** Puts the right hand on the weapon's grip, and the left under its barrel. */
function hold(bones: Bones, grip: Vector3, aim: Quaternion): void {
  reach(bones['Hand.R'], grip, [-1, -0.8, -0.4]);
  orient(bones['Hand.R'], aim);
  reach(bones['Hand.L'], new Vector3(0.02, 0, 0.24).applyQuaternion(aim).add(grip), [0.5, -1, 0]);
}

/** The weapon across the chest, with its muzzle up past the left shoulder, where it shows from behind. */
function carry(bones: Bones): void {
  const aim = bones.Chest.getWorldQuaternion(new Quaternion()).multiply(turn(-0.5, 1.05));
  hold(bones, bones.Chest.localToWorld(new Vector3(-0.13, -0.18, 0.25)), aim);
}

function plant(bones: Bones, side: string, at: Point, tilt = 0, yaw = 0): void {
  reach(bones[`Foot.${side}`], new Vector3(...at), [Math.sin(yaw), 0.2, Math.cos(yaw)]);
  orient(bones[`Foot.${side}`], turn(tilt, yaw));
}

/** Lifts the cape behind and to the side, and sends a ripple down it. */
function blow(bones: Bones, lift: number, aside: number, ripple: number, phase: number): void {
  [bones.Cape, bones.CapeMiddle, bones.CapeHem].forEach((bone, at) => {
    const share = [0.6, 0.3, 0.2][at];
    const swing = ripple * (0.5 + at * 0.5);
    bone.rotation.set(
      lift * share + swing * wave(phase - at * 0.22),
      0,
      aside * share + 0.3 * swing * wave(phase + 0.3),
    );
  });
}

/** A run toward (x, z) at 6 m/s. The left foot lands at the start of the cycle, and the right half way through. */
const run = (x: number, z: number): Clip => ({
  seconds: 0.6,
  steps: 20,
  pose(bones, phase) {
    const stance = 0.28;
    const hipsYaw = x * 0.95;
    bones.Hips.position.y += -0.075 - 0.035 * wave(phase * 2 - 0.03);
    bones.Pelvis.rotation.y = hipsYaw - 0.16 * z * wave(phase + 0.25);
    bones.Spine.rotation.set(0.06 + 0.13 * z, x * 0.2, -x * 0.08);
    bones.Chest.rotation.y = 0.16 * wave(phase + 0.25);
    orient(bones.Head, turn(0.05));
    for (const [side, sign] of sides) {
      const step = (phase + (sign > 0 ? 0 : 0.5)) % 1;
      const swing = Math.max(0, (step - stance) / (1 - stance));
      const ahead =
        swing > 0
          ? -0.44 * Math.cos(swing * Math.PI) - 0.2 * wave(swing) * Math.sin(swing * Math.PI) ** 0.5
          : lerp(0.44, -0.44, step / stance);
      const lift = (z < 0 ? 0.26 : 0.4) * Math.sin(swing ** 0.75 * Math.PI);
      const hip = new Vector3(sign * 0.1, 0, 0).applyQuaternion(turn(0, hipsYaw));
      const tilt = z < 0 ? lift : 1.1 * Math.sin(swing ** 0.6 * Math.PI) ** 2;
      plant(bones, side, [hip.x + x * ahead, 0.1 + lift, hip.z + z * ahead * 0.95], tilt, hipsYaw);
    }
    blow(bones, z < 0 ? 0.25 : 0.45 + 0.4 * z, -x * 0.55, 0.13, phase * 2);
    carry(bones);
  },
});

function stand(bones: Bones): void {
  plant(bones, 'L', [0.17, 0.1, 0.12], 0, 0.15);
  plant(bones, 'R', [-0.18, 0.1, -0.1], 0, -0.5);
}

/** The weapon at the shoulder, `pitch` radians above +Z. */
const aim = (pitch: number): Clip => ({
  seconds: 0.6,
  steps: 1,
  pose(bones) {
    bones.Spine.rotation.set(0.05 - pitch * 0.2, -0.15, 0);
    bones.Chest.rotation.set(-pitch * 0.2, -0.35, 0);
    orient(bones.Head, turn(-pitch * 0.7, -0.08, 0.1));
    const shoulders = bones.Chest.localToWorld(new Vector3(0, 0.12, 0));
    hold(bones, new Vector3(-0.23, -0.07, 0.24).applyQuaternion(turn(-pitch)).add(shoulders), turn(-pitch));
  },
});

export const heroClips: Record<string, Clip> = {
  Idle: {
    seconds: 3,
    steps: 24,
    pose(bones, phase) {
      bones.Hips.position.y += -0.035 + 0.008 * wave(phase);
      bones.Pelvis.rotation.y = -0.2;
      bones.Chest.rotation.set(0.02 * wave(phase + 0.1), -0.1, 0);
      bones.Head.rotation.y = 0.1 + 0.08 * wave(phase + 0.4);
      stand(bones);
      blow(bones, 0.16, -0.14, 0.06, phase * 2);
      carry(bones);
    },
  },
  Run: run(0, 1),
  Back: run(0, -1),
  Left: run(1, 0),
  Right: run(-1, 0),
  Jump: {
    seconds: 0.6,
    pose(bones, phase) {
      bones.Spine.rotation.x = 0.1;
      plant(bones, 'L', [0.13, 0.45, 0.22], 0.4);
      plant(bones, 'R', [-0.13, 0.3, -0.3], 0.9);
      blow(bones, 1.05, 0, 0.12, phase * 2);
      carry(bones);
    },
  },
  Aim: aim(0),
  AimUp: aim(Math.PI / 3),
  AimDown: aim(-Math.PI / 3),
  Fall: {
    seconds: 1.3,
    steps: 26,
    // To the knees, and then face down.
    pose(bones, phase) {
      const kneel = smoothstep(phase, 0.05, 0.42);
      const topple = MathUtils.clamp((phase - 0.45) / 0.42, 0, 1) ** 2;
      const tilt = topple * 1.48;
      bones.Hips.position.set(0, lerp(0.95, 0.52, kneel) - 0.36 * topple, 0.4 * Math.sin(tilt));
      bones.Hips.rotation.x = tilt;
      bones.Spine.rotation.x = (0.35 * kneel - 0.5 * Math.sin(Math.min(1, phase * 3) * Math.PI)) * (1 - topple);
      bones.Head.rotation.set(0.5 * kneel * (1 - topple), topple, 0);
      for (const [side, sign] of sides) {
        plant(bones, side, [sign * 0.16, 0.1, -0.4 * kneel], 2.3 * kneel);
        bones[`UpperArm.${side}`].rotation.set(0, 0, sign * (0.25 + topple * (1.4 - sign * 0.7)));
        bones[`Forearm.${side}`].rotation.z = sign * 0.5 * topple;
      }
      orient(bones['Hand.R'], turn(0, -0.4, topple * 1.4));
      blow(bones, 0.7 * Math.sin(topple * Math.PI) - 0.42 * topple, 0, 0, 0);
    },
  },
};

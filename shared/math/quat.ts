import { acos } from './arctangent.ts';
import { cos, sin } from './sine.ts';
import type { Vec3 } from './vec3.ts';

export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

type In = Readonly<Quat>;

function set(out: Quat, x: number, y: number, z: number, w: number): Quat {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  return out;
}

function normalize(out: Quat, { x, y, z, w }: In): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return length === 0 ? set(out, 0, 0, 0, 1) : set(out, x / length, y / length, z / length, w / length);
}

/** Rotation maths that allocates nothing: results go into `out`, which may also be an input. Angles are radians. */
export const quat = {
  create: (x = 0, y = 0, z = 0, w = 1): Quat => ({ x, y, z, w }),
  set,
  normalize,
  invert: (out: Quat, a: In): Quat => set(out, -a.x, -a.y, -a.z, a.w),

  /** The rotation `b`, then `a`. */
  multiply: (out: Quat, a: In, b: In): Quat =>
    set(
      out,
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    ),

  /** `axis` must have length 1. */
  fromAxisAngle(out: Quat, axis: Readonly<Vec3>, angle: number): Quat {
    const sine = sin(angle / 2);
    return set(out, axis.x * sine, axis.y * sine, axis.z * sine, cos(angle / 2));
  },

  /** Yaw about Y, then pitch about the turned X, then roll about the turned Z: three.js's order `YXZ`. */
  fromEuler(out: Quat, pitch: number, yaw: number, roll: number): Quat {
    const sx = sin(pitch / 2);
    const cx = cos(pitch / 2);
    const sy = sin(yaw / 2);
    const cy = cos(yaw / 2);
    const sz = sin(roll / 2);
    const cz = cos(roll / 2);
    return set(
      out,
      sx * cy * cz + cx * sy * sz,
      cx * sy * cz - sx * cy * sz,
      cx * cy * sz - sx * sy * cz,
      cx * cy * cz + sx * sy * sz,
    );
  },

  /** Points forward (-Z) along `direction`, with no roll. */
  fromDirection(out: Quat, { x, y, z }: Readonly<Vec3>): Quat {
    const level = Math.sqrt(x * x + z * z);
    const length = Math.sqrt(level * level + y * y);
    // Each pair is the sine and cosine of a half angle, times some factor that the normalising removes.
    const sy = level === 0 ? 0 : z > 0 ? level + z : -x;
    const cy = level === 0 ? 1 : z > 0 ? -x : level - z;
    const cx = length + level;
    return normalize(out, set(out, y * cy, cx * sy, -y * sy, cx * cy));
  },

  /** Turns from `a` to `b` the short way, at an even rate. */
  slerp(out: Quat, a: In, b: In, t: number): Quat {
    const dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const angle = acos(Math.min(1, Math.abs(dot)));
    const from = angle < 1e-4 ? 1 - t : sin((1 - t) * angle);
    const to = (angle < 1e-4 ? t : sin(t * angle)) * (dot < 0 ? -1 : 1);
    set(out, a.x * from + b.x * to, a.y * from + b.y * to, a.z * from + b.z * to, a.w * from + b.w * to);
    return normalize(out, out);
  },
};

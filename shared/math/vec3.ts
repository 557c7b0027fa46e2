import type { Quat } from './quat.ts';
import { square } from './scalar.ts';

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

type In = Readonly<Vec3>;

function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

const dot = (a: In, b: In): number => a.x * b.x + a.y * b.y + a.z * b.z;
const length = (a: In): number => Math.sqrt(dot(a, a));
const scale = (out: Vec3, a: In, by: number): Vec3 => set(out, a.x * by, a.y * by, a.z * by);

/** Vector maths that allocates nothing: results go into `out`, which may also be an input. */
export const vec3 = {
  create: (x = 0, y = 0, z = 0): Vec3 => ({ x, y, z }),
  set,
  dot,
  length,
  scale,
  copy: (out: Vec3, a: In): Vec3 => set(out, a.x, a.y, a.z),
  add: (out: Vec3, a: In, b: In): Vec3 => set(out, a.x + b.x, a.y + b.y, a.z + b.z),
  subtract: (out: Vec3, a: In, b: In): Vec3 => set(out, a.x - b.x, a.y - b.y, a.z - b.z),
  addScaled: (out: Vec3, a: In, b: In, by: number): Vec3 => set(out, a.x + b.x * by, a.y + b.y * by, a.z + b.z * by),
  cross: (out: Vec3, a: In, b: In): Vec3 =>
    set(out, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x),
  lerp: (out: Vec3, a: In, b: In, t: number): Vec3 =>
    set(out, a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t),
  distance: (a: In, b: In): number => Math.sqrt(square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z)),
  /** The zero vector stays zero. */
  normalize: (out: Vec3, a: In): Vec3 => scale(out, a, 1 / (length(a) || 1)),
  rotate(out: Vec3, a: In, q: Readonly<Quat>): Vec3 {
    const tx = 2 * (q.y * a.z - q.z * a.y);
    const ty = 2 * (q.z * a.x - q.x * a.z);
    const tz = 2 * (q.x * a.y - q.y * a.x);
    return set(
      out,
      a.x + q.w * tx + q.y * tz - q.z * ty,
      a.y + q.w * ty + q.z * tx - q.x * tz,
      a.z + q.w * tz + q.x * ty - q.y * tx,
    );
  },
};

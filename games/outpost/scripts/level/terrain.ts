import { MathUtils, type BufferGeometry, type Color, type Vector3Like } from 'three';
import { fractal, jitter, reseed } from '../../../common/scripts/noise.ts';
import { faceted, mix, shade } from '../../../common/scripts/paint.ts';
import { sheet } from '../../../common/scripts/shapes.ts';
import { edge, inner } from './site.ts';

const { clamp, lerp, smoothstep } = MathUtils;

export const lakeLevel = -13;

/** 1 where the land falls away to the lake and the sunset, and 0 where it rises in hills. */
export const openness = (x: number, z: number): number => smoothstep(Math.cos(Math.atan2(x, -z) + 0.4), 0.45, 0.85);

export function heightAt(x: number, z: number): number {
  const beyond = Math.hypot(Math.max(0, Math.abs(x) - edge), Math.max(0, Math.abs(z) - edge)) - 2;
  if (beyond <= 0) return 0;
  const rough = fractal({ x, y: 0, z }, 0.025, 3, 7);
  const hills = smoothstep(beyond, 0, 45) * (13 + rough * 22) - smoothstep(beyond, 55, 100) * 36;
  return lerp(hills, -smoothstep(beyond, 0, 42 + rough * 50) * 17, openness(x, z));
}

/** The tracks that the horde has worn, as lines through points. */
// prettier-ignore
const tracks = [
  [[0, 0], [0, -28], [-2.5, -38], [0, -48], [-6, -62], [-14, -80]],
  [[0, -27], [14, -29], [25, -28], [29, -20], [28, 2], [25, 10.5], [12, 10], [0, 0]],
  [[27, 7], [38, 5], [56, 1]],
  [[-1, -31], [-12, -37], [-24, -45]],
];

/** From 1 on a track to 0 in the grass. */
export function bareness(x: number, z: number): number {
  const distances = tracks.flatMap((track, index) =>
    track.slice(1).map(([x1, z1], at) => {
      const [x0, z0] = track[at];
      const along = clamp(((x - x0) * (x1 - x0) + (z - z0) * (z1 - z0)) / ((x1 - x0) ** 2 + (z1 - z0) ** 2), 0, 1);
      return Math.hypot(x - lerp(x0, x1, along), z - lerp(z0, z1, along)) + (index > 0 ? 1.1 : 0);
    }),
  );
  const ragged = fractal({ x, y: 0, z }, 0.22, 2, 2) * 2.4;
  return 1 - smoothstep(Math.min(...distances, Math.hypot(x, z) - 6.5) + ragged, 1.9, 3.6);
}

export function grassColor({ x, z }: Vector3Like): Color {
  const point = { x, y: 0, z };
  const lush = Math.max(Math.abs(x), Math.abs(z)) < inner ? 0.1 : 0;
  const meadow = mix(0x5e9662, 0xaeb060, smoothstep(fractal(point, 0.07, 3, 1) - lush, -0.25, 0.3));
  return mix(meadow, 0xc89858, 0.5 * smoothstep(fractal(point, 0.11, 2, 9), 0.12, 0.4));
}

function groundColor(point: Vector3Like): Color {
  const wooded = mix(grassColor(point), 0x4c7460, smoothstep(Math.hypot(point.x, point.z), 56, 85) * 0.8);
  return mix(wooded, 0xccac88, bareness(point.x, point.z));
}

/** A grid that is finest in the middle. It is a little uneven, so that the low sun picks out each face. */
export function makeGround(): BufferGeometry {
  reseed(14);
  const spread = (along: number): number => 56 * (along * 2 - 1) + 105 * (along * 2 - 1) ** 7;
  const grid = sheet(58, 58, (u, v) => {
    const [x, z] = [spread(u + jitter(0.004)), -spread(v + jitter(0.004))];
    return [x, heightAt(x, z) - 0.03 + jitter(0.035), z];
  });
  return faceted(({ center, normal, index }, point) => {
    const color = mix(groundColor(point), groundColor(center), 0.55);
    return shade(mix(color, 0x8c8494, smoothstep(-normal.y, -0.85, -0.7)), 1 + 0.04 * Math.sin(index * 12.9898));
  }, grid);
}

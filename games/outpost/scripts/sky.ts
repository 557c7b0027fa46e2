import { Color, MathUtils, Vector3 } from 'three';
import { drawImage } from '../../common/scripts/image.ts';
import { fractal } from '../../common/scripts/noise.ts';
import { mix } from '../../common/scripts/paint.ts';
import { sunBearing } from '../sun.ts';

const { degToRad, smoothstep } = MathUtils;

/** Degrees above the horizon of the sun's disc. */
export const sunHeight = 5.2;

export const moonPlace = [0.22, 14.5] as const;

/** The clear sky: degrees above the horizon, the colour on the sun's side, and the colour opposite. */
const bands = [
  [-3, 0xffc878, 0x8f7fc0],
  [2, 0xffbb62, 0xb48ab8],
  [5.5, 0xff9c58, 0xdc96ac],
  [9.5, 0xee7a6c, 0xb884b4],
  [14, 0xb0608f, 0x7c68ae],
  [20, 0x68509e, 0x4f4f9c],
  [34, 0x343c86, 0x2e387c],
  [91, 0x18225c, 0x18225c],
].map(([height, near, far]) => ({ height, near: new Color(near), far: new Color(far) }));

/** The direction of a bearing in radians east of north, and a height in degrees. */
export const skyDirection = (bearing: number, height: number): Vector3 =>
  new Vector3().setFromSphericalCoords(1, degToRad(90 - height), Math.PI - bearing);

/** What a place in the sky's image stands for. Most rows are near the horizon, and the seam is opposite the sun. */
export const skyPlace = (u: number, up: number): [bearing: number, height: number] => [
  sunBearing + (u - 0.5) * 2 * Math.PI,
  -3 + 93 * (0.38 * up + 0.62 * up ** 4),
];

/** 1 on the sun's bearing, and 0 opposite. */
export const sunward = (bearing: number): number => 0.5 + 0.5 * Math.cos(bearing - sunBearing);

const toSun = skyDirection(sunBearing, sunHeight);
const toMoon = skyDirection(...moonPlace);
const [halo, core] = [new Color(0xffc06a), new Color(0xfff0b8)];

export function clearSky(bearing: number, height: number): Color {
  const above = Math.max(
    1,
    bands.findIndex((band) => band.height > height),
  );
  const [low, high] = [bands[above - 1], bands[above]];
  const share = (height - low.height) / (high.height - low.height);
  const color = mix(mix(low.far, high.far, share), mix(low.near, high.near, share), sunward(bearing) ** 3);
  const fromSun = skyDirection(bearing, height).angleTo(toSun);
  return color.lerp(halo, 0.75 * Math.exp(-((fromSun / 0.16) ** 2))).lerp(core, Math.exp(-fromSun / 0.06));
}

/** How thick the cloud is in a direction; there is some where this is above 0. It lies in long level streaks. */
export function cloudAt(bearing: number, height: number): number {
  const { x, z } = skyDirection(bearing, 0);
  const y = Math.log(Math.max(height, -2) + 7) * 2.9;
  const banks = fractal({ x, y: y + 0.1 * fractal({ x, y, z }, 1.7, 1, 3), z }, 2.1, 4, 21);
  const billows = fractal({ x, y: height / 30, z }, 15, 3, 8);
  const clearing = 0.6 * smoothstep(height, 15, 40) + 0.4 * (1 - smoothstep(height, 2, 8));
  const nearMoon = Math.exp(-((skyDirection(bearing, height).angleTo(toMoon) / 0.12) ** 2));
  return banks + 0.2 * billows - 0.08 - clearing - 0.6 * nearMoon;
}

function skyAt(bearing: number, height: number): Color {
  const sky = clearSky(bearing, height);
  const cloud = height < 40 ? cloudAt(bearing, height) : -1;
  if (cloud < -0.12) return sky;
  // The sun is under the clouds, so one is lit where there is less of it just below.
  const lit = smoothstep(cloud - cloudAt(bearing, height - 0.6 - height * 0.05), -0.05, 0.26);
  const near = sunward(bearing) ** 5 * (1 - smoothstep(height, 8, 30));
  const light = mix(mix(0xf59aa4, 0xc8709c, height / 34), 0xffd98a, near);
  const body = mix(mix(0x7c64a4, 0x45427f, height / 30), 0xb05474, near);
  const cover = 0.12 * smoothstep(cloud, -0.12, 0) + 0.8 * smoothstep(cloud, 0, 0.08);
  return sky.lerp(mix(body, light, lit), cover);
}

/** The image on the level's dome. The sun's disc and the stars are meshes, which stay sharp. */
export const makeSky = (): Promise<Buffer> =>
  drawImage(4096, 640, (u, v) =>
    skyAt(...skyPlace(u, 1 - v))
      .convertLinearToSRGB()
      .toArray(),
  )
    .webp({ quality: 95, smartSubsample: true })
    .toBuffer();

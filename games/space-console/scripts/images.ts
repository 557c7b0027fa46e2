import sharp from 'sharp';
import { MathUtils, Vector3 } from 'three';
import { drawImage } from '../../common/scripts/image.ts';
import { fractal } from '../../common/scripts/noise.ts';
import { sun } from '../sun.ts';

const { clamp, seededRandom, smoothstep } = MathUtils;

type Rgb = number[];

/** Pushes a direction about, which turns blobs of noise into swirls. */
const swirled = (way: Vector3, scale: number, amount: number): Vector3 =>
  new Vector3(...[3, 17, 41].map((seed) => fractal(way, scale, 2, seed))).multiplyScalar(amount).add(way);

const sumOf = (...lights: [color: Rgb, amount: number][]): Rgb =>
  [0, 1, 2].map((channel) => lights.reduce((sum, [color, amount]) => sum + color[channel] * amount, 0));

/** The direction that a place in a panorama stands for. */
const wayAt = (u: number, v: number): Vector3 =>
  new Vector3().setFromSphericalCoords(1, v * Math.PI, Math.PI / 2 - (u - 0.5) * 2 * Math.PI);

/** Two maps for the planet shader, as grey, so that compression cannot mix them: height above, and cloud below. */
export const makeTerrain = (): Promise<Buffer> =>
  drawImage(2048, 2048, (u, v) => {
    const way = wayAt(u, (v * 2) % 1);
    const value = v < 0.5 ? fractal(way, 2.3, 8, 5) : fractal(swirled(way, 3, 0.17), 5.5, 7, 23);
    return Array(3).fill(0.5 + value * 0.85);
  })
    .webp({ quality: 72 })
    .toBuffer();

export const makeNebula = (): Promise<Buffer> =>
  drawImage(2048, 1024, (u, v) => {
    const way = wayAt(u, v);
    const bent = swirled(way, 2, 0.35);
    const band = Math.exp(-(((bent.y + 0.45 * bent.x - 0.35 * bent.z + 0.22) / 0.36) ** 2));
    const gas = smoothstep(fractal(bent, 3, 6, 9), -0.35, 0.6) * band;
    const clear = 1 - 0.75 * smoothstep(fractal(bent, 5, 5, 31), -0.05, 0.3);
    const warm = smoothstep(fractal(way, 1.6, 2, 12), -0.2, 0.25);
    return sumOf(
      [[0.02, 0.028, 0.07], 1],
      [[0.08, 0.24, 0.5], gas * clear * (1 - warm)],
      [[0.4, 0.13, 0.48], gas * clear * warm],
      [[0.5, 0.3, 0.2], (gas * clear) ** 3],
    );
  })
    .webp({ quality: 92, smartSubsample: true })
    .toBuffer();

/** How a chrome ball looks, for the matcap shader. */
export const makeChrome = (): Promise<Buffer> =>
  drawImage(128, 128, (u, v) => {
    const [x, y] = [u * 2 - 1, 1 - v * 2];
    const horizon = y + 0.25 * x * x + 0.1;
    return sumOf(
      [[0.07, 0.08, 0.13], 1],
      [[0.62, 0.68, 0.8], smoothstep(horizon, 0, 0.06) * (1 - 0.8 * smoothstep(horizon, 0, 0.9))],
      [[0.1, 0.42, 0.85], smoothstep(-horizon, 0.15, 0.9)],
      [[1, 0.92, 0.8], Math.exp(-((x + 0.4) ** 2 + (y - 0.55) ** 2) * 22)],
    );
  })
    .webp({ quality: 90 })
    .toBuffer();

/** The light from all round, as a Radiance file: a halo about the sun, the planet's blue, and the nebula's violet. */
export function makeLight(): Buffer {
  const [width, height] = [128, 64];
  const pixels = Array.from({ length: width * height }, (_, at) => {
    const way = wayAt(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height);
    const toward = (other: readonly number[], focus: number): number =>
      Math.exp((way.dot(new Vector3(...other).normalize()) - 1) * focus);
    const light = sumOf(
      [[0.04, 0.05, 0.09], 1],
      [[3, 2.6, 2.1], toward(sun, 22)],
      [[0.25, 0.7, 1.7], toward([-0.6, -0.8, 0], 3.5)],
      [[0.7, 0.4, 1.1], toward([0.2, 0.25, -1], 5)],
      [[0.75, 0.85, 1.1], toward([0.8, 0.3, 0.6], 3.5)],
    );
    const exponent = Math.ceil(Math.log2(Math.max(...light) * 1.01));
    return [...light.map((value) => (value / 2 ** exponent) * 256), exponent + 128];
  });
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(pixels.flat())]);
}

/** Hull plates with seams and hatches. It tiles. */
export function makePlating(): Promise<Buffer> {
  seededRandom(7);
  const rectangle = (x: number, y: number, width: number, height: number, grey: number): string =>
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="rgb(${grey},${grey},${grey})"/>`;

  function plates(x: number, y: number, width: number, height: number): string {
    if (width * height < 2500 + seededRandom() * 14_000) {
      const plate = rectangle(x, y, width, height, clamp(Math.round(212 + seededRandom() * 56), 0, 255));
      return seededRandom() < 0.25 ? plate + rectangle(x + 8, y + 8, width / 4, 6, 110) : plate;
    }
    const cut = Math.round(Math.max(width, height) * (0.3 + seededRandom() * 0.4));
    return width > height
      ? plates(x, y, cut, height) + plates(x + cut, y, width - cut, height)
      : plates(x, y, width, cut) + plates(x, y + cut, width, height - cut);
  }

  const svg = `<svg width="512" height="512" stroke="#8c8c8c" stroke-width="1.6">${plates(0, 0, 512, 512)}</svg>`;
  return sharp(Buffer.from(svg)).png({ palette: true }).toBuffer();
}

import { CircleGeometry, Float32BufferAttribute, MathUtils, Vector3, type BufferGeometry } from 'three';
import { between, fractal, jitter, reseed, times } from '../../../common/scripts/noise.ts';
import { faceted, mix, painted, shade } from '../../../common/scripts/paint.ts';
import type { Parts } from '../../../common/scripts/painted-model.ts';
import { polygon, sheet, type Point } from '../../../common/scripts/shapes.ts';
import { sun, sunBearing } from '../../sun.ts';
import { clearSky, cloudAt, moonPlace, skyDirection, skyPlace, sunHeight, sunward } from '../sky.ts';
import { lakeLevel } from './terrain.ts';

const { degToRad, lerp, smoothstep } = MathUtils;

/** Inside a camera's default `far`, from anywhere in the level. */
const skyRadius = 1750;

const around = (bearing: number, radius: number, y: number): Point => [
  Math.sin(bearing) * radius,
  y,
  -Math.cos(bearing) * radius,
];
const bearingOf = ({ x, z }: Vector3): number => Math.atan2(x, -z);
const offSun = (bearing: number): number => Math.acos(Math.cos(bearing - sunBearing));

/**
 * The mountains, nearest first. Each range sinks to `floor` of its height for about `gap` radians on either side of the
 * sun, and is `haze` of the way to the sky's colour.
 */
const ranges = [
  { radius: 230, height: 34, gap: 0.85, floor: -0.3, haze: 0.1, wooded: true },
  { radius: 380, height: 58, gap: 0.52, floor: -0.3, haze: 0.17, wooded: true },
  { radius: 620, height: 118, gap: 0.5, floor: 0.06, haze: 0.27, wooded: false },
  { radius: 950, height: 205, gap: 0.5, floor: 0.2, haze: 0.42, wooded: false },
  { radius: 1350, height: 300, gap: 0.42, floor: 0.36, haze: 0.6, wooded: false },
];

/** A ring of mountains. They are unlit: the sun, the snow and the mist in their valleys are painted on. */
function range({ radius, height, gap, floor, haze, wooded }: (typeof ranges)[number], seed: number): BufferGeometry[] {
  function crestAt(bearing: number): number {
    const way = skyDirection(bearing, 0);
    const peaks = 1 - Math.abs(fractal(way, 2.6 + seed * 0.5, 3, seed * 9 + 2)) * (wooded ? 1.2 : 1.9);
    return height * peaks * lerp(floor, 1, smoothstep(offSun(bearing), gap * 0.15, gap * 1.5));
  }
  const colorAt = (point: Vector3, lit: number, snow: number) => {
    const bearing = bearingOf(point);
    const mist = (1 - MathUtils.clamp((point.y - lakeLevel) / (height * 0.7), 0, 1)) ** 2;
    const stone = mix(mix(0x2c3468, 0x9c98d8, snow), mix(0xa8608c, 0xffc0b0, snow), lit);
    return mix(stone, mix(clearSky(bearing, 7), 0xb478b0, 0.5 * (1 - haze)), haze * 0.85 + mist * 0.24);
  };

  const columns = wooded ? 80 : 120;
  const slopes = sheet(columns, wooded ? 1 : 3, (u, v) => {
    const isInside = v > 0 && v < 1 && u > 0 && u < 1;
    const bearing = sunBearing + Math.PI + (u + (isInside ? jitter(0.45 / columns) : 0)) * 2 * Math.PI;
    const rise = v + (isInside ? jitter(0.12) : 0);
    return around(
      bearing,
      radius * (0.8 + 0.2 * v + (isInside ? jitter(0.025) : 0)),
      lakeLevel - 1 + crestAt(bearing) * rise,
    );
  });
  const mountains = faceted(({ center, normal }, point) => {
    const lit = smoothstep(normal.dot(sun), -0.25, 0.9) * (wooded ? 0.25 : 0.7);
    return colorAt(point, lit, !wooded && center.y > height * 0.55 ? 0.7 : 0);
  }, slopes);

  const trees = times(wooded ? 460 : 0, () => {
    const [bearing, size, v] = [between(0, 2 * Math.PI), between(7, 13), between(0.6, 1)];
    const [y, half, reach] = [lakeLevel - 3 + crestAt(bearing) * v, (size * 0.24) / radius, radius * (0.79 + 0.2 * v)];
    const foot = [-half, half].map((aside) => around(bearing + aside, reach, y));
    return y < lakeLevel - 2 ? [] : [polygon([...foot, around(bearing, reach, y + size)])];
  });
  return [mountains, ...trees.flat().map((tree) => painted((point) => shade(colorAt(point, 0, 0), 0.9), tree))];
}

/** Water that has the colours of the sky above it. */
const lake = (): BufferGeometry =>
  painted(
    (point) => {
      const distance = Math.hypot(point.x, point.z);
      return mix(
        clearSky(bearingOf(point), 4 + 1700 / distance),
        0xffd890,
        0.7 * Math.exp(-((offSun(bearingOf(point)) / 0.09) ** 2)),
      );
    },
    sheet(64, 5, (u, v) =>
      around(sunBearing + Math.PI * (2 * u - 1) * (0.35 + 0.65 * (2 * u - 1) ** 2), 70 * 9 ** v, lakeLevel),
    ),
  );

/** Flecks of sunlight on the lake. */
const glitter = (): BufferGeometry[] =>
  times(70, () => {
    const [distance, bearing] = [130 * 3.8 ** between(0, 1), sunBearing + jitter(0.05) + jitter(0.06)];
    const [half, y] = [between(0.006, 0.028), lakeLevel + 0.4];
    const corners = [
      around(bearing - half, distance, y),
      around(bearing, distance * 0.992, y),
      around(bearing + half, distance, y),
      around(bearing, distance * 1.008, y),
    ];
    return painted(shade(0xffc878, between(0.4, 0.6)), polygon(corners));
  });

/** Hangs a flat shape in the sky, facing the fort. Its units are degrees. */
function inSky(bearing: number, height: number, shape: BufferGeometry): BufferGeometry {
  const distance = skyRadius - 120;
  const size = distance * degToRad(1);
  return shape.scale(size, size, 1).translate(0, 0, -distance).rotateX(degToRad(height)).rotateY(-bearing);
}

/** A crescent, lit from the lower left. */
const moon = (): BufferGeometry =>
  sheet(1, 12, (u, v) => [-Math.sin(v * Math.PI) * (1.3 - u * 0.55), -Math.cos(v * Math.PI) * 1.3, 0]).rotateZ(0.6);

const stars = (): BufferGeometry[] =>
  times(400, () => {
    const [bearing, height] = [
      between(0, 2 * Math.PI),
      MathUtils.radToDeg(Math.asin(lerp(0.2, 1, between(0, 1) ** 1.5))),
    ];
    const brightness = smoothstep(height - 4 * sunward(bearing), 6, 24) * between(0.35, 1);
    if (brightness < 0.12 || cloudAt(bearing, height) > -0.05) return [];
    return [
      painted(
        mix(clearSky(bearing, height), 0xf4f0ff, brightness),
        inSky(bearing, height, new CircleGeometry(between(0.07, 0.14), 4)),
      ),
    ];
  }).flat();

/** The dome that the sky's image is drawn on. */
function dome(): BufferGeometry {
  const uvs: number[] = [];
  const shape = sheet(40, 14, (u, v) => {
    uvs.push(u, 1 - v);
    return skyDirection(...skyPlace(u, v))
      .multiplyScalar(skyRadius)
      .toArray();
  });
  return painted(0xffffff, shape).setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}

/** All that is too far off to be lit or fogged. */
export function makeDistance(): Parts {
  reseed(19);
  return {
    Distant: [...ranges.flatMap(range), lake(), ...stars()],
    Glow: [
      painted(0xffe0a0, inSky(sunBearing, sunHeight, new CircleGeometry(1.7, 28))),
      painted(0xb0a8b0, inSky(...moonPlace, moon())),
      ...glitter(),
    ],
    Sky: [dome()],
  };
}

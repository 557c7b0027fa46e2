import type { GeometrySpec } from 'triptych-engine/shared';
import { gradient, mixColors, type Stops } from '../../common/gradient.ts';

type Vertex = [x: number, y: number, z: number, color: number];

const skyRadius = 3000;
/** Angles in radians. A bearing of 0 is toward -Z. */
const sun = { bearing: 0.52, height: 0.075 };

const skyByHeight: Stops = [
  [0, 0xffb677],
  [0.09, 0xf9967a],
  [0.2, 0xd9778c],
  [0.35, 0x96649f],
  [0.55, 0x4a478a],
  [0.9, 0x232457],
  [Math.PI / 2, 0x15173d],
];

/** A grid of vertices as triangles. `u` and `v` each run from 0 to 1. */
function sheet(columns: number, rows: number, vertex: (u: number, v: number) => Vertex): GeometrySpec {
  const positions: number[] = [];
  const colors: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [x, y, z, color] = vertex(column / columns, row / rows);
      const at = colors.push(color) - 1;
      positions.push(x, y, z);
      if (row > 0 && column > 0) indices.push(at, at - 1, at - columns - 2, at, at - columns - 2, at - columns - 1);
    }
  }
  return { type: 'triangles', positions, colors, indices };
}

function onDome(bearing: number, height: number, radius: number, color: number): Vertex {
  const level = radius * Math.cos(height);
  return [level * Math.sin(bearing), radius * Math.sin(height), -level * Math.cos(bearing), color];
}

/** Below the horizon, a still lake shows what is above it, darker the steeper one looks in. */
const inLake = (color: number, depth: number): number =>
  mixColors(mixColors(color, 0xb4486c, 0.3), 0x1d1648, 0.08 + depth * 3.4);

function skyColor(bearing: number, height: number): number {
  const up = Math.abs(height);
  const aside = 2 * Math.sin((bearing - sun.bearing) / 2);
  const glow = Math.exp(-Math.hypot(aside * 0.55, up - sun.height) * 7.5);
  const color = mixColors(gradient(skyByHeight, up + 0.04 * aside * aside), 0xfff0b8, glow);
  return height < 0 ? inLake(color, up) : color;
}

// Rows crowd toward the horizon, where the colours change fastest.
const sky = sheet(72, 40, (u, v) => {
  const bearing = sun.bearing + u * 2 * Math.PI;
  const height = (Math.PI / 2) * (2 * v - 1) * Math.abs(2 * v - 1);
  return onDome(bearing, height, skyRadius, skyColor(bearing, height));
});

const sunDisc = sheet(32, 1, (u, v) => {
  const [across, up] = [Math.cos(u * 2 * Math.PI), Math.sin(u * 2 * Math.PI)].map((axis) => axis * v * 0.027);
  return onDome(sun.bearing + across, sun.height + up, skyRadius * 0.95, 0xfffae0);
});

/** A ring of hills, paler with `haze`. Its rows are the ridge, the shore, and the same two in the lake. */
function hills(radius: number, tallest: number, haze: number): GeometrySpec {
  return sheet(360, 3, (u, v) => {
    const bearing = u * 2 * Math.PI;
    let ridge = 0.5;
    for (const waves of [3, 7, 13, 29, 61]) ridge += Math.sin(bearing * waves + radius * waves) * 0.62 * waves ** -0.85;
    const row = Math.round(v * 3);
    const height = [1, 0, 0, -1][row] * tallest * Math.max(ridge, 0.06);
    const color = mixColors(0x221740, skyColor(bearing, 0.17), haze + (height === 0 ? 0.1 : 0));
    return onDome(bearing, height, radius, row < 2 ? color : inLake(color, -height));
  });
}

/** The sky, the sun, the hills and the lake, with their light painted in, as one draw call. */
export const landscape: GeometrySpec = {
  type: 'group',
  parts: [hills(1700, 0.026, 0.12), hills(2100, 0.048, 0.4), hills(2500, 0.07, 0.68), sunDisc, sky],
};

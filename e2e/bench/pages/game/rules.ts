/**
 * The game that every side plays. Cubes cross a square field and bounce off its edges, round zones count the cubes
 * that are in them, and every second a hundredth of the cubes are replaced.
 *
 * Places and steps are whole 64ths, which floats of either width add exactly, so all sides must agree to the last bit.
 */
import { tickRate } from '../../workload.ts';

export const radius = 2;
/** The furthest that a cube goes along an axis in one tick. */
export const longestStep = 6 / 64;
export const look = { size: 2, color: 0xffff00, background: 0x000000, fov: 50 };

/** `dx` and `dz` are added on every tick. */
export interface Birth {
  x: number;
  z: number;
  dx: number;
  dz: number;
}

/** How a game stands. */
export interface Score {
  tick: number;
  cubes: number;
  /** The sum of `weigh` over the cubes. */
  places: number;
  /** How many cubes each zone has seen enter and not leave. */
  occupants: Int32Array;
}

/** A whole number, so that the order of a sum does not matter. */
export const weigh = (x: number, z: number): number => Math.abs(x * 64 * 3 + z * 64 * 7);

function scramble(seed: number): number {
  let bits = Math.imul(seed ^ (seed >>> 16), 0x7f_eb_35_2d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x84_6c_a6_8b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A field for `count` cubes and a tenth as many zones, which cover an eighth of it. */
export function createRules(count: number) {
  const edge = Math.round(500 * Math.sqrt(count / 100_000));
  const place = (seed: number): number => (scramble(seed) % (edge * 128)) / 64 - edge;
  const step = (seed: number): number => ((scramble(seed) % 13) - 6) / 64;
  const strew = (axis: number) => Float32Array.from({ length: count / 10 }, (_, zone) => place(-1 - axis - zone * 2));
  const birth = (serial: number): Birth => ({
    x: place(serial * 4),
    z: place(serial * 4 + 1),
    dx: step(serial * 4 + 2),
    dz: step(serial * 4 + 3),
  });
  const replacedBy = (tick: number): number => Math.floor((tick * count) / (100 * tickRate));

  return {
    count,
    /** A cube that is further than this from the middle, along an axis, turns round. */
    edge,
    /** The camera looks straight down from here, with -Z up. */
    height: edge * 2.3,
    far: edge * 3,
    zones: { x: strew(0), z: strew(1) },
    /** Spawns the cubes, and gives a function that replaces those whose tick it is. It runs before they move. */
    populate<Cube>(spawn: (birth: Birth) => Cube, despawn: (cube: Cube) => void): (tick: number) => void {
      const cubes = Array.from({ length: count }, (_, serial) => spawn(birth(serial)));
      return (tick) => {
        for (let nth = replacedBy(tick - 1); nth < replacedBy(tick); nth++) {
          const at = scramble(nth) % count;
          despawn(cubes[at]);
          cubes[at] = spawn(birth(count + nth));
        }
      };
    },
  };
}

export type Rules = ReturnType<typeof createRules>;

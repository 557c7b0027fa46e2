import { MathUtils, type Vector3Like } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const perlin = new ImprovedNoise();

/** Noise with detail at several scales, from about -0.6 to 0.6. */
export function fractal({ x, y, z }: Vector3Like, scale: number, octaves: number, seed: number): number {
  let sum = 0;
  for (let octave = 0, size = scale, gain = 0.7; octave < octaves; octave++, size *= 2.07, gain *= 0.56) {
    sum += gain * perlin.noise(x * size + seed, y * size + octave * 7.3, z * size - seed);
  }
  return sum;
}

/** Starts the random numbers below again, so that a change to one thing leaves the next as it was. */
export const reseed = (seed: number): void => void MathUtils.seededRandom(seed);

export const between = (min: number, max: number): number => min + (max - min) * MathUtils.seededRandom();

/** A random number within `reach` of zero. */
export const jitter = (reach: number): number => between(-reach, reach);

export const chance = (share: number): boolean => between(0, 1) < share;

export const pick = <T>(choices: readonly T[]): T => choices[Math.floor(between(0, choices.length))];

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

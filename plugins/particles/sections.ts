/**
 * What the sim half sends the render half. It never describes a particle, only emissions: a burst, or a stretch of one
 * emitter's output. The vertex shader works out each particle from its emission, its index there and the time.
 */
import { defineSection } from 'triptych-engine/shared';
import type { Effect } from './effect.ts';

export const maxCurveLength = 16;
/** The density is rounded up to this many steps, so that the shader picks the particles to draw in whole numbers. */
export const densitySteps = 64;
/** Seeds and particles' indices wrap here, as a 32-bit float holds every whole number below it. */
export const indexSpan = 0x1000000;

/** An effect that has been checked, with its defaults filled in and each field in one form. */
export interface PlainEffect
  extends
    Required<Omit<Effect, RangeField | CurveField | 'gravity' | 'texture'>>,
    Record<RangeField, [min: number, max: number]>,
    Record<CurveField, number[]> {
  name: string;
  gravity: [x: number, y: number, z: number];
  spins: boolean;
  texture: string | undefined;
}

type RangeField = 'life' | 'speed' | 'size' | 'spin';
type CurveField = 'color' | 'intensity' | 'opacity' | 'sizeOverLife';

/** How a particle's origin is chosen between its emission's two poses. */
export const Placement = {
  /** By when it was born: they are where the emitter was for the first particle and the last. */
  atBirth: 0,
  /** By the picture's time: they are where the emitter was on the previous tick, and is on this one. */
  carried: 1,
  /** At random: they are the ends of a line. */
  alongLine: 2,
} as const;

/** Where the numbers of one emission are in `Emissions`. Each four of them are a texel. */
export const Packed = {
  /** How many particles of the same effect are drawn before these. */
  drawnBefore: 0,
  seed: 1,
  /** The index of the oldest particle that may be alive. */
  firstIndex: 2,
  /** The `i`th to be drawn has the index `firstIndex + floor((remainder + i * densitySteps) / density)`. */
  remainder: 3,
  /** The age of the particle at `firstIndex`, as of the last tick. */
  age: 4,
  /** Seconds between two births. */
  interval: 5,
  /** How far the origin moves from one pose to the other between two births. */
  step: 6,
  placement: 7,
  fromPosition: 8,
  scale: 11,
  toPosition: 12,
  tint: 15,
  fromRotation: 16,
  toRotation: 20,
  length: 24,
} as const;

/** `Draws` starts with these. `density` is in steps. */
export const DrawsHeader = { delta: 0, density: 1, length: 2 } as const;
/** Then it has these for each effect of `EffectList`. */
export const Draw = { firstEmission: 0, emissions: 1, particles: 2, length: 3 } as const;

/** The effects that the scene has the textures for. */
export const EffectList = defineSection<PlainEffect[]>('particles.effects', { to: 'render', initial: [] });
/** It is empty while there is nothing to draw, as is `Emissions`. */
export const Draws = defineSection('particles.draws', { to: 'render', array: Float32Array });
export const Emissions = defineSection('particles.emissions', { to: 'render', array: Float32Array });

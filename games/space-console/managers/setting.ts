import { clamp, TriptychError } from 'triptych-engine/shared';

/** Brings a slider's value within its limits. */
export function toSetting(name: string, value: number, min: number, max: number): number {
  if (Number.isFinite(value)) return clamp(value, min, max);
  throw new TriptychError('BAD_ARGUMENT', `The ${name} must be a number from ${min} to ${max}, not ${value}.`);
}

import { clamp } from 'triptych-engine/shared';
import { maxCount, minCount } from './contract.ts';

/** The nearest size that a flock can have, or `undefined` for what is no number at all. */
export function toCount(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value.replaceAll(/[,_\s]/g, '')) : value;
  return typeof number === 'number' && !Number.isNaN(number)
    ? clamp(Math.round(number), minCount, maxCount)
    : undefined;
}

import type { BloomSettings, EnvironmentSettings } from '../../shared/components/drawing.ts';
import { fail, listNames } from '../../shared/errors/triptych-error.ts';

/** What is done to a world's picture after it is drawn. */
export interface Finish {
  toneMapping: EnvironmentSettings['toneMapping'];
  exposure: number;
  bloom: Required<BloomSettings> | null;
}

export const toneMappings: readonly Finish['toneMapping'][] = ['none', 'neutral', 'aces', 'agx'];

const usualBloom = { strength: 1, threshold: 1, radius: 0.6 };

/** Checks an `Environment`'s finish, and returns nothing if it would leave the picture as it is. */
export function toFinish(settings: Partial<EnvironmentSettings>): Finish | undefined {
  const { toneMapping = 'none', exposure = 1, bloom } = settings;
  if (!toneMappings.includes(toneMapping)) {
    fail('BAD_VALUE', `Environment's toneMapping is "${toneMapping}", but must be one of ${listNames(toneMappings)}.`);
  }
  checkNumber('exposure', exposure);
  if (!bloom && toneMapping === 'none' && exposure === 1) return undefined;
  return { toneMapping, exposure, bloom: bloom ? toBloom(bloom) : null };
}

function toBloom(bloom: BloomSettings): Finish['bloom'] {
  if (typeof bloom !== 'object' || Object.keys(bloom).some((name) => !Object.hasOwn(usualBloom, name))) {
    fail(
      'BAD_VALUE',
      `Environment's bloom must be null, or an object with any of ${listNames(Object.keys(usualBloom))}.`,
    );
  }
  const { strength = usualBloom.strength, threshold = usualBloom.threshold, radius = usualBloom.radius } = bloom;
  checkNumber('bloom.strength', strength);
  checkNumber('bloom.threshold', threshold);
  checkNumber('bloom.radius', radius, 1);
  return { strength, threshold, radius };
}

function checkNumber(name: string, value: number, max = Infinity): void {
  if (Number.isFinite(value) && value >= 0 && value <= max) return;
  const expected = max === Infinity ? 'a number, 0 or more' : `a number from 0 to ${max}`;
  fail('BAD_VALUE', `Environment's ${name} is ${value}, but must be ${expected}.`);
}

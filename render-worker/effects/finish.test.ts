import { expect, test } from 'vitest';
import { Environment } from 'triptych-engine/shared';
import { toFinish } from './finish.ts';

test('the default environment needs no finish, and each setting alone does', () => {
  expect(toFinish(Environment.initial)).toBeUndefined();
  expect(toFinish({ exposure: 2 })).toEqual({ toneMapping: 'none', exposure: 2, bloom: null });
  expect(toFinish({ toneMapping: 'agx' })?.toneMapping).toBe('agx');
  expect(toFinish({ bloom: { threshold: 0 } })?.bloom).toEqual({ strength: 1, threshold: 0, radius: 0.6 });
});

test.each([
  [{ toneMapping: 'filmic' }, /toneMapping is "filmic".*neutral/],
  [{ exposure: NaN }, /exposure is NaN/],
  [{ bloom: true }, /bloom must be null, or an object/],
  [{ bloom: { intensity: 2 } }, /strength/],
  [{ bloom: { radius: 2 } }, /bloom.radius is 2.*0 to 1/],
])('%o is refused by name', (settings, message) => {
  expect(() => toFinish(settings as never)).toThrow(message);
});

import { expect } from 'vitest';
import { readFile } from '../../shared/snapshots/file.ts';
import { saveFormat } from '../../shared/snapshots/save-format.ts';

export function expectSameSave(actual: Uint8Array, expected: Uint8Array): void {
  const order = Buffer.compare(actual, expected);
  // Slow, but it says what differs.
  if (order !== 0) expect(readFile(saveFormat, actual)).toEqual(readFile(saveFormat, expected));
  expect(order).toBe(0);
}

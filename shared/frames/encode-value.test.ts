import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeValue } from './decode-value.ts';
import { encodeValue } from './encode-value.ts';

const carry = (value) => decodeValue(encodeValue(structuredClone(value), 'It'));

it('gives back what a structured clone would', () => {
  const anything = fc.anything({
    key: fc.string().filter((key) => key !== '__proto__'),
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withSparseArray: true,
    withTypedArray: true,
    withUnicodeString: true,
  });
  fc.assert(
    fc.property(anything, (value) => {
      expect(carry(value)).toEqual(structuredClone(value));
    }),
  );
});

it.each([
  ['numbers that JSON lacks', [-0, NaN, Infinity, -Infinity]],
  ['lists that look like its own tags', [['undefined'], ['Seen', 0], []]],
  ['a list with a field', Object.assign([1], { unit: 'm' })],
  ['a list with a hole and a field', Object.assign([], { 1: 'b', unit: 'm' })],
  ['a list of holes', new Array(3)],
  ['a pattern and a date', [/a+/giu, new Date(5)]],
  ['part of a large buffer', new Float32Array(5000).fill(0.1).subarray(1)],
  ['raw bytes', [Uint8Array.of(0, 255).buffer, new DataView(Uint8Array.of(1, 2).buffer)]],
])('carries %s', (_name, value) => {
  expect(carry(value)).toStrictEqual(value);
});

it('keeps an object that is held twice, or holds itself, as one', () => {
  const item = { date: new Date(0), bytes: new Uint8Array(1), tags: new Set() };
  const bag = new Map([[item, [item, item.tags]]]);
  item.tags.add(bag);
  const copy = carry(bag);
  const [[key, [same, tags]]] = copy;
  expect([same === key, tags === key.tags, tags.has(copy)]).toEqual([true, true, true]);
});

it.each([
  [{ fault: new Error('no') }, /It cannot be published, as it has an instance of Error/],
  [JSON.parse('{ "__proto__": {} }'), /a key named __proto__/],
])('refuses %o', (value, message) => {
  expect(() => carry(value)).toThrow(
    expect.objectContaining({ code: 'NOT_CLONEABLE', message: expect.stringMatching(message) }),
  );
});

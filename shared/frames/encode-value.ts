import { fail } from '../errors/triptych-error.ts';
import type { Encoded, EncodedFields } from './decode-value.ts';

/**
 * Writes a structured clone as the text that `decodeValue` reads.
 *
 * @param what Names the value in errors.
 */
export function encodeValue(clone: unknown, what: string): string {
  const seen = new Map<object, number>();

  const refuse = (found: string): never =>
    fail('NOT_CLONEABLE', `${what} cannot be published, as it has ${found}. Keep it to plain data.`);

  function encodeFields(value: object): EncodedFields {
    if (Object.hasOwn(value, '__proto__')) refuse('a key named __proto__');
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, encode(field)]));
  }

  function encodeObject(value: object): Encoded {
    if (kindOf(value) === 'Object') return encodeFields(value);
    if (Array.isArray(value)) {
      return ['Array', isDense(value) ? value.map(encode) : { ...encodeFields(value), length: value.length }];
    }
    if (value instanceof Set) return ['Set', Array.from(value, encode)];
    if (value instanceof Map) return ['Map', Array.from(value, ([key, item]) => [encode(key), encode(item)])];
    if (value instanceof Date) return ['New', 'Date', [encode(value.getTime())]];
    if (value instanceof RegExp) return ['New', 'RegExp', [value.source, value.flags]];
    if (value instanceof ArrayBuffer) return ['Bytes', 'ArrayBuffer', toBase64(new Uint8Array(value))];
    if (!ArrayBuffer.isView(value)) return refuse(`an instance of ${kindOf(value)}`);
    return ['Bytes', kindOf(value), toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))];
  }

  function encode(value: unknown): Encoded {
    if (value === undefined) return ['undefined'];
    if (typeof value === 'bigint') return ['BigInt', String(value)];
    if (Object.is(value, -0)) return ['Number', '-0'];
    if (typeof value === 'number' && !Number.isFinite(value)) return ['Number', String(value)];
    if (typeof value !== 'object' || value === null) return value as Encoded;
    if (seen.has(value)) return ['Seen', seen.get(value)!];
    seen.set(value, seen.size);
    return encodeObject(value);
  }

  return JSON.stringify(encode(clone));
}

const kindOf = (value: object): string => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** Whether it has no holes, and no fields beside its items. Indices come first among the keys, in order. */
function isDense(list: unknown[]): boolean {
  const keys = Object.keys(list);
  return keys.length === list.length && (keys.at(-1) ?? '-1') === String(list.length - 1);
}

/** Bytes at a time, as a call can take only so many arguments. */
const runLength = 8192;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += runLength) {
    text += String.fromCharCode(...bytes.subarray(start, start + runLength));
  }
  return btoa(text);
}

/**
 * A value in a frame, as JSON. Text, finite numbers, booleans, null and plain objects stand for themselves, and
 * anything else is a list that starts with its kind. Objects of every kind are numbered in the order in which they
 * first appear, and `Seen` refers to one by that number, so a value may hold one twice, or hold itself.
 *
 * Saves use the devalue library, whose reader is made for files from anywhere. This text is only ever the engine's
 * own, and every page downloads its reader, which is a tenth of the size.
 */
export type Encoded = string | number | boolean | null | EncodedFields | Tagged;

export type EncodedFields = { [key: string]: Encoded };

type Tagged =
  | ['undefined']
  | ['Number' | 'BigInt', text: string]
  | ['Seen', index: number]
  | ['Array', items: Encoded[] | EncodedFields]
  | ['Set', items: Encoded[]]
  | ['Map', entries: [Encoded, Encoded][]]
  | ['Bytes', kind: string, base64: string]
  | ['New', kind: 'Date' | 'RegExp', parameters: Encoded[]];

type Constructors = Record<string, new (...parameters: unknown[]) => object>;

export function decodeValue(text: string): unknown {
  const seen: object[] = [];
  const constructors = globalThis as unknown as Constructors;

  function keep<T extends object>(made: T): T {
    seen.push(made);
    return made;
  }

  function fill(made: object, fields: Encoded[] | EncodedFields): object {
    for (const [key, field] of Object.entries(fields)) Reflect.set(made, key, decode(field));
    return made;
  }

  function decode(encoded: Encoded): unknown {
    if (typeof encoded !== 'object' || encoded === null) return encoded;
    if (!Array.isArray(encoded)) return fill(keep({}), encoded);
    switch (encoded[0]) {
      case 'undefined':
        return undefined;
      case 'Number':
        return Number(encoded[1]);
      case 'BigInt':
        return BigInt(encoded[1]);
      case 'Seen':
        return seen[encoded[1]];
      case 'Array':
        return fill(keep([]), encoded[1]);
      case 'Set':
        return encoded[1].reduce((set, item) => set.add(decode(item)), keep(new Set()));
      case 'Map':
        return encoded[1].reduce((map, [key, item]) => map.set(decode(key), decode(item)), keep(new Map()));
      case 'Bytes': {
        const { buffer } = Uint8Array.from(atob(encoded[2]), (character) => character.charCodeAt(0));
        return keep(encoded[1] === 'ArrayBuffer' ? buffer : new constructors[encoded[1]](buffer));
      }
      case 'New':
        return keep(new constructors[encoded[1]](...encoded[2].map(decode)));
    }
  }

  return decode(JSON.parse(text) as Encoded);
}

/**
 * A frame is one buffer that holds a whole tick, as sections found by key:
 *
 *     doubles   frame number, section count, then (version, byte offset, byte length) for each section
 *     bytes     the sections; the first lists the keys of the others
 *
 * A version names a section's content for the life of the channel. A reader that meets a version it has used may
 * skip the section, however many frames it missed and whichever key the content had then.
 */
import { parse } from 'devalue';
import type { Column, ColumnConstructor } from '../components/fields.ts';
import { valueTextOffset } from './block.ts';

export const headerDoubles = 2;
export const entryDoubles = 3;

/** A sim that replaces another is of the next epoch. Its frame numbers and versions start this much higher. */
export const epochSpan = 2 ** 36;

/** A reader's view of the frame that it holds. Views that it hands out last until the reader's next `acquire`. */
export class Frame {
  #doubles: Float64Array = new Float64Array(headerDoubles);
  #keysVersion = 0;
  /** Where each key's entry starts in `#doubles`. */
  #entries = new Map<string, number>();
  readonly #values = new Map<string, { version: number; value: unknown }>();

  /** 0 until the first frame arrives. */
  get number(): number {
    return this.#doubles[0];
  }

  open(doubles: Float64Array): void {
    this.#doubles = doubles;
    if (doubles[headerDoubles] === this.#keysVersion) return;
    this.#keysVersion = doubles[headerDoubles];
    const keys = this.#decode(headerDoubles) as string[];
    this.#entries = new Map(keys.map((key, index) => [key, headerDoubles + (index + 1) * entryDoubles]));
    for (const key of this.#values.keys()) if (!this.#entries.has(key)) this.#values.delete(key);
  }

  /** A copy that outlasts the reader's next `acquire`. */
  keep(): Frame {
    const kept = new Frame();
    if (this.number > 0) kept.open(this.#doubles.slice());
    return kept;
  }

  /** 0 if there is no such section. */
  version(key: string): number {
    const entry = this.#entries.get(key);
    return entry === undefined ? 0 : this.#doubles[entry];
  }

  /** A view of a section, with no copy. It is empty if there is no such section. */
  view<T extends Column>(key: string, array: ColumnConstructor<T>): T {
    const entry = this.#entries.get(key);
    if (entry === undefined) return new array(0);
    const doubles = this.#doubles;
    return new array(doubles.buffer, doubles[entry + 1], doubles[entry + 2] / array.BYTES_PER_ELEMENT);
  }

  /** One element of a section of doubles, or 0 if there is no such section. */
  double(key: string, index: number): number {
    const entry = this.#entries.get(key);
    return entry === undefined ? 0 : this.#doubles[this.#doubles[entry + 1] / 8 + index];
  }

  /** What a `ValueBlock` holds: the same object for as long as it has not changed. */
  value(key: string): unknown {
    const entry = this.#entries.get(key);
    if (entry === undefined) return undefined;
    const version = this.#doubles[entry];
    let known = this.#values.get(key);
    if (known?.version !== version) this.#values.set(key, (known = { version, value: this.#decode(entry) }));
    return known.value;
  }

  #decode(entry: number): unknown {
    const offset = this.#doubles[entry + 1];
    const textLength = this.#doubles[entry + 2] - valueTextOffset;
    if (textLength === 0) return this.#doubles[offset / 8];
    // Sliced, because TextDecoder refuses shared memory.
    const bytes = new Uint8Array(this.#doubles.buffer, offset + valueTextOffset, textLength).slice();
    return parse(new TextDecoder().decode(bytes));
  }
}

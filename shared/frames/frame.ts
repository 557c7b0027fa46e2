import { parse } from 'devalue';
import type { Column, ColumnConstructor } from '../components/fields.ts';
import { valueTextOffset } from './block.ts';
import { Entry, headerDoubles } from './frame-layout.ts';

/** A sim that replaces another is of the next epoch. Its frame numbers and versions start this much higher. */
export const epochSpan = 2 ** 36;

/** Where a section of 32-bit words lies, and which state of which history it is; see `chunks.ts`. */
export class SectionLocation {
  /** A view of the whole buffer. `start` and `stampsStart` are indices in it. */
  words: Int32Array = new Int32Array(0);
  start = 0;
  length = 0;
  stampsStart = 0;
  /** 0 for a section that does not record its changes by chunk. */
  history = 0;
  revision = 0;
}

/**
 * A reader's view of the frame that it holds, whose layout is in `frame-layout.ts`. Views that it hands out last until
 * the reader's next `acquire`.
 */
export class Frame {
  #doubles: Float64Array = new Float64Array(headerDoubles);
  #attachments: readonly SharedArrayBuffer[] = [];
  #keysVersion = 0;
  /** Where each key's entry starts in `#doubles`. */
  #entries = new Map<string, number>();
  readonly #values = new Map<string, { version: number; value: unknown }>();
  readonly #wordViews = new WeakMap<ArrayBufferLike, Int32Array>();

  /** 0 until the first frame arrives. */
  get number(): number {
    return this.#doubles[0];
  }

  open(doubles: Float64Array, attachments: readonly SharedArrayBuffer[]): void {
    this.#doubles = doubles;
    this.#attachments = attachments;
    if (doubles[headerDoubles + Entry.version] === this.#keysVersion) return;
    this.#keysVersion = doubles[headerDoubles + Entry.version];
    const keys = this.#decode(headerDoubles) as string[];
    this.#entries = new Map(keys.map((key, index) => [key, headerDoubles + (index + 1) * Entry.length]));
    for (const key of this.#values.keys()) if (!this.#entries.has(key)) this.#values.delete(key);
  }

  /** A copy that outlasts the reader's next `acquire`. It is for main's frames, which have no attachments. */
  keep(): Frame {
    const kept = new Frame();
    if (this.number > 0) kept.open(this.#doubles.slice(), []);
    return kept;
  }

  /** 0 if there is no such section. */
  version(key: string): number {
    const entry = this.#entryOf(key);
    return entry === 0 ? 0 : this.#doubles[entry + Entry.version];
  }

  /** A view of a section, with no copy. It is empty if there is no such section. */
  view<T extends Column>(key: string, array: ColumnConstructor<T>): T {
    const entry = this.#entryOf(key);
    if (entry === 0) return new array(0);
    const doubles = this.#doubles;
    const length = doubles[entry + Entry.byteLength] / array.BYTES_PER_ELEMENT;
    return new array(this.#bufferOf(entry), doubles[entry + Entry.byteOffset], length);
  }

  /** Finds a section without making a view of it. Its length is 0 if there is no such section. */
  locate(key: string, out: SectionLocation): SectionLocation {
    const entry = this.#entryOf(key);
    const doubles = this.#doubles;
    const buffer = this.#bufferOf(entry);
    if (!this.#wordViews.has(buffer)) this.#wordViews.set(buffer, new Int32Array(buffer));
    out.words = this.#wordViews.get(buffer)!;
    out.start = out.length = out.history = 0;
    if (entry === 0) return out;
    out.start = doubles[entry + Entry.byteOffset] >>> 2;
    out.length = doubles[entry + Entry.byteLength] >>> 2;
    out.stampsStart = doubles[entry + Entry.stampsOffset] >>> 2;
    out.history = doubles[entry + Entry.history];
    out.revision = doubles[entry + Entry.revision] | 0;
    return out;
  }

  /** One element of a section of doubles, or 0 if there is no such section or element. */
  double(key: string, index: number): number {
    const entry = this.#entryOf(key);
    // Past the end of a section that has shrunk lies what it held in an earlier frame.
    if (entry === 0 || index * 8 >= this.#doubles[entry + Entry.byteLength]) return 0;
    return this.#doubles[this.#doubles[entry + Entry.byteOffset] / 8 + index];
  }

  /** What a `ValueBlock` holds: the same object for as long as it has not changed. */
  value(key: string): unknown {
    const entry = this.#entryOf(key);
    if (entry === 0) return undefined;
    const version = this.#doubles[entry + Entry.version];
    let known = this.#values.get(key);
    if (known?.version !== version) this.#values.set(key, (known = { version, value: this.#decode(entry) }));
    return known.value;
  }

  /** 0 if there is no such section. */
  #entryOf(key: string): number {
    let entry = this.#entries.get(key) ?? 0;
    while (entry !== 0 && this.#doubles[entry + Entry.isAlias] === 1) entry -= Entry.length;
    return entry;
  }

  #bufferOf(entry: number): ArrayBufferLike {
    const attachment = entry === 0 ? 0 : this.#doubles[entry + Entry.attachment];
    return attachment === 0 ? this.#doubles.buffer : this.#attachments[attachment - 1];
  }

  #decode(entry: number): unknown {
    const offset = this.#doubles[entry + Entry.byteOffset];
    const textLength = this.#doubles[entry + Entry.byteLength] - valueTextOffset;
    if (textLength === 0) return this.#doubles[offset / 8];
    // The bytes are copied, because TextDecoder refuses shared memory.
    const bytes = new Uint8Array(this.#doubles.buffer, offset + valueTextOffset, textLength).slice();
    return parse(new TextDecoder().decode(bytes));
  }
}

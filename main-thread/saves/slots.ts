import type { SlotInfo } from './saves.ts';

export type SlotKey = [game: string, slot: string];

/** Where saves are kept: IndexedDB on a page, a Map in a test. */
export interface Slots {
  /** Whole or not at all. */
  put(key: SlotKey, info: SlotInfo, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
  get(key: SlotKey): Promise<Uint8Array<ArrayBuffer> | undefined>;
  list(game: string): Promise<SlotInfo[]>;
  delete(key: SlotKey): Promise<void>;
}

import { fail } from '../../shared/errors/triptych-error.ts';
import { toFileBytes } from '../../shared/snapshots/file.ts';
import { saveFormat } from '../../shared/snapshots/save-format.ts';
import type { EngineParts } from '../engine/create-parts.ts';
import { createDatabaseSlots } from './database-slots.ts';
import { openSave } from './open-save.ts';
import type { SavedBytes, SlotInfo } from './saves.ts';
import type { SlotKey } from './slots.ts';
import type { Snapshot } from './take-snapshot.ts';
import { writeSave } from './write-save.ts';

const maxSlotName = 256;

function keyOf(game: string, slot: string): SlotKey {
  if (typeof slot === 'string' && slot.length > 0 && slot.length <= maxSlotName) return [game, slot];
  return fail('BAD_ARGUMENT', `A slot's name must be text of 1 to ${maxSlotName} characters, such as 'autosave'.`);
}

export type SlotCalls = ReturnType<typeof createSlotCalls>;

export function createSlotCalls(parts: EngineParts) {
  const given = parts.platform.slots;
  const slots = typeof given === 'string' ? createDatabaseSlots(given) : given;

  async function put(key: SlotKey, scene: string, bytes: Uint8Array<ArrayBuffer>): Promise<SlotInfo> {
    const info = { name: key[1], scene, savedAt: new Date(), size: bytes.length };
    await slots.put(key, info, bytes);
    return info;
  }

  return {
    save: (slot: string, snapshot: Snapshot) =>
      put(keyOf(snapshot.scene.game, slot), snapshot.scene.id, writeSave(parts, snapshot)),
    async write(slot: string, file: SavedBytes) {
      const bytes = await toFileBytes(saveFormat, file);
      const { game, scene } = openSave(parts, bytes);
      // A copy, as a view would be stored with all of the buffer that it looks into.
      return put(keyOf(game, slot), scene, new Uint8Array(bytes as Uint8Array));
    },
    read: (game: string, slot: string) => slots.get(keyOf(game, slot)),
    delete: (game: string, slot: string) => slots.delete(keyOf(game, slot)),
    list: async (game: string) => (await slots.list(game)).sort((a, b) => b.savedAt.getTime() - a.savedAt.getTime()),
  };
}

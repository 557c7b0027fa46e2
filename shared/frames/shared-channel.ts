/**
 * A triple buffer in shared memory. Of three slots the writer owns one, the reader owns one, and the third lies
 * between them, named by a single atomic word. Each side only ever swaps its own slot for that one, so neither can
 * touch what the other is using, and neither waits.
 *
 * Shared buffers that can grow are refused by WebGL, so the writer replaces a slot's buffer instead, and posts it.
 * The word carries the buffer's serial, and the reader leaves a slot alone until that buffer has reached it.
 */
import { onMessage, type Port } from '../threads/port.ts';
import { roomFor, suits, type ChannelReader, type ChannelWriter } from './channel.ts';

// The word: two bits of slot, one bit set while the reader has yet to take it, then the serial.
const slotMask = 0b11;
const unread = 0b100;
const serialShift = 3;

interface Slot {
  doubles: Float64Array;
  serial: number;
}

interface NewBuffer extends Slot {
  slot: number;
  word: Int32Array;
}

const emptySlots = (): Slot[] => [0, 1, 2].map(() => ({ doubles: new Float64Array(0), serial: 0 }));

export function createSharedWriter(port: Port): ChannelWriter {
  const word = new Int32Array(new SharedArrayBuffer(4));
  const slots = emptySlots();
  let own = 0;
  let isNew = false;
  word[0] = 1;

  return {
    ready: true,
    claim(byteLength) {
      if (!suits(slots[own].doubles, byteLength)) {
        const doubles = new Float64Array(new SharedArrayBuffer(roomFor(byteLength)));
        slots[own] = { doubles, serial: slots[own].serial + 1 };
        isNew = true;
      }
      return slots[own].doubles;
    },
    send() {
      const slot = own;
      own = Atomics.exchange(word, 0, slot | unread | (slots[slot].serial << serialShift)) & slotMask;
      // Only now: it wakes a waiting reader, which must find the frame there, as nothing will wake it again.
      if (isNew) port.postMessage({ ...slots[slot], slot, word } satisfies NewBuffer);
      isNew = false;
    },
  };
}

export function createSharedReader(port: Port, onArrival: () => void): ChannelReader {
  const slots = emptySlots();
  let word: Int32Array | undefined;
  let own = 2;

  onMessage(port, (message: NewBuffer) => {
    word = message.word;
    slots[message.slot] = message;
    onArrival();
  });

  return {
    take() {
      if (!word) return undefined;
      for (;;) {
        const between = Atomics.load(word, 0);
        const slot = between & slotMask;
        if (!(between & unread) || slots[slot].serial !== between >>> serialShift) return undefined;
        // This fails only if the writer has just sent a newer frame, which the next round then takes.
        if (Atomics.compareExchange(word, 0, between, own) === between) return slots[(own = slot)].doubles;
      }
    },
  };
}

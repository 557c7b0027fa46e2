import type { Frame } from '../../shared/frames/frame.ts';
import type { BatchKeys } from '../batches/batch.ts';
import { pairMoved } from '../batches/pose-sections.ts';

export interface Pair {
  previous: Float32Array;
  current: Float32Array;
}

/** A batch's poses, as views that last as long as the frame. Where nothing moved, a pair is one array twice. */
export interface SlotPoses {
  position: Pair;
  rotation: Pair;
  scale: Pair;
}

export function readSlotPoses(frame: Frame, keys: BatchKeys): SlotPoses {
  function pair(sections: BatchKeys['position']): Pair {
    const now = frame.view(sections.current, Float32Array);
    return { current: now, previous: pairMoved(frame, sections) ? frame.view(sections.previous, Float32Array) : now };
  }
  return { position: pair(keys.position), rotation: pair(keys.rotation), scale: pair(keys.scale) };
}

export const isEmptySlot = (scales: Float32Array, slot: number): boolean =>
  scales[slot * 3] === 0 && scales[slot * 3 + 1] === 0 && scales[slot * 3 + 2] === 0;

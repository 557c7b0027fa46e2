import type { Scene } from 'three';
import type { SceneAssets } from '../../shared/assets/assets.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { batchKeys, renderKeys, type BatchInfo } from '../../shared/frames/render-sections.ts';
import type { Looks } from '../../shared/looks/looks.ts';
import { watchSections } from '../stage/watch-sections.ts';
import type { WorldPart } from '../stage/world-part.ts';
import { createBatch, type Batch, type BatchServices } from './batch.ts';

export interface BatchSet extends WorldPart {
  readonly batches: readonly Batch[];
}

/** Keeps a batch in the scene for each one that the frame lists for a world. */
export function createBatchSet(frame: Frame, world: number, scene: Scene, services: BatchServices): BatchSet {
  const { instancing, library } = services;
  const keys = renderKeys(world);
  const hasNewList = watchSections(frame, [keys.batches, keys.looks]);
  const batches: Batch[] = [];
  /** `null` for a batch whose look could not be built, so that it is not tried again. */
  let byId = new Map<number, Batch | null>();
  let looks: Looks | undefined;

  function add(info: BatchInfo, from: Looks): Batch | null {
    const look = library.take(from, info.geometry, info.material, frame.value(keys.assets) as SceneAssets);
    if (!look) return null;
    const batch = createBatch(frame, batchKeys(world, info.id), look, instancing);
    scene.add(batch.mesh);
    return batch;
  }

  function relist(): void {
    const before = byId;
    const latest = frame.value(keys.looks) as Looks;
    byId = new Map();
    batches.length = 0;
    for (const info of frame.value(keys.batches) as BatchInfo[]) {
      const kept = latest === looks ? before.get(info.id) : undefined;
      const batch = kept === undefined ? add(info, latest) : kept;
      byId.set(info.id, batch);
      if (batch) batches.push(batch);
    }
    looks = latest;
    for (const [id, batch] of before) if (batch !== byId.get(id)) batch?.dispose();
  }

  return {
    batches,
    get moving() {
      return batches.some(isMoving);
    },
    update() {
      let changed = hasNewList();
      if (changed) relist();
      for (const batch of batches) if (batch.update()) changed = true;
      return changed;
    },
    prepare(blend) {
      instancing.blend.value = blend;
      for (const batch of batches) batch.upload();
    },
    dispose() {
      for (const batch of batches) batch.dispose();
    },
  };
}

const isMoving = (batch: Batch): boolean => batch.moving;

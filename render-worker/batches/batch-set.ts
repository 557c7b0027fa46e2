import type { Scene } from 'three';
import type { SceneAssets } from '../../shared/assets/assets.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { batchKeys, renderKeys, type BatchInfo } from '../../shared/frames/render-sections.ts';
import type { Looks } from '../../shared/looks/looks.ts';
import type { View } from '../arranging/arrangement.ts';
import { needsSorting } from '../looks/blending.ts';
import type { Look } from '../looks/library.ts';
import type { ModelLibrary } from '../models/model-library.ts';
import { feedsOf } from '../shaders/build-shader-material.ts';
import type { Viewpoint } from '../nodes/viewpoint.ts';
import { watchSections } from '../stage/watch-sections.ts';
import type { WorldPart } from '../stage/world-part.ts';
import { createBatch, type Batch, type BatchServices } from './batch.ts';

export interface BatchSet extends WorldPart {
  readonly batches: readonly Batch[];
}

/** Keeps a batch in the scene for each one that the frame lists for a world. */
export function createBatchSet(
  frame: Frame,
  world: number,
  scene: Scene,
  services: BatchServices,
  models: ModelLibrary,
  viewpoint: Viewpoint,
): BatchSet {
  const { instancing, library } = services;
  const keys = renderKeys(world);
  const hasNewList = watchSections(frame, [keys.batches, keys.looks]);
  const batches: Batch[] = [];
  /** One for each of a model's primitives. None for a look that could not be built, so that it is not tried again. */
  let byId = new Map<number, Batch[]>();
  const view: View = { camera: viewpoint.camera, blend: 1, interleave: false };
  let looks: Looks | undefined;

  function looksOf(info: BatchInfo, from: Looks): readonly Look[] {
    if (info.model) return models.looks(info) ?? [];
    const look = library.take(from, info.geometry, info.material, frame.value(keys.assets) as SceneAssets);
    return look ? [look] : [];
  }

  function add(info: BatchInfo, look: Look): Batch {
    const batch = createBatch(
      frame,
      batchKeys(world, info.id, feedsOf(look.material)?.spec.attributes),
      look,
      instancing,
    );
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
      const parts = kept ?? looksOf(info, latest).map((look) => add(info, look));
      byId.set(info.id, parts);
      batches.push(...parts);
    }
    looks = latest;
    // A cloned model may be see-through too.
    const hasClones = (frame.value(keys.batches) as BatchInfo[]).some((info) => info.model && !models.looks(info));
    view.interleave = batches.filter(({ mesh }) => needsSorting(mesh.material)).length > (hasClones ? 0 : 1);
    for (const [id, parts] of before) if (parts !== byId.get(id)) for (const batch of parts) batch.dispose();
  }

  return {
    batches,
    get moving() {
      return batches.some(isMoving);
    },
    update() {
      let changed = hasNewList();
      if (changed) relist();
      for (let i = 0; i < batches.length; i++) if (batches[i].update()) changed = true;
      return changed;
    },
    prepare(blend) {
      instancing.blend.value = blend;
      view.camera = viewpoint.camera;
      view.blend = blend;
      for (let i = 0; i < batches.length; i++) batches[i].upload(view);
    },
    dispose() {
      for (const batch of batches) batch.dispose();
    },
  };
}

const isMoving = (batch: Batch): boolean => batch.moving;

import { Sphere, type Vector3 } from 'three';
import type { Frame } from '../../../../shared/frames/frame.ts';
import type { BatchKeys } from '../../../../shared/frames/render-sections.ts';
import { SlotOrder } from '../../../resources/instancing/slot-order.ts';
import type { DetailLevel } from '../../../resources/detail-levels.ts';
import { createCulling, type Culling } from './culling.ts';
import type { DrawRange } from './draw-ranges.ts';
import type { RegionTree } from './region-tree.ts';
import { BucketOrder, none } from './bucket-order.ts';
import { LevelSelector } from './level-selector.ts';

/**
 * The order of the slots of a batch that has levels of detail: by level, and within a level by region. So each level is
 * one range of the same buffers, which is culled as a whole batch would be. All the levels' primitives share it.
 */
export interface LevelOrder extends Culling {
  /** `plan` brings it up to the frame and the cameras. */
  readonly order: SlotOrder;
  /** Each slot's level, as of the last `plan`. */
  readonly levelOf: Uint8Array;
  /** Sets a range to the slots of one level under one node of the tree. Node 1 has them all, also with no tree. */
  fillRange(range: DrawRange, level: number, node: number): void;
}

/** @param getEyes Gives the positions of the cameras that see the batch. */
export function createLevelOrder(
  frame: Frame,
  keys: BatchKeys,
  levels: readonly DetailLevel[],
  getEyes: () => readonly Vector3[],
): LevelOrder {
  const geometries = levels.flatMap(({ renderables }) => renderables.map(({ geometry }) => geometry));
  const spheres = geometries.map(({ boundingSphere }) => boundingSphere!);
  const culling = createCulling(frame, keys, new SlotOrder(), {
    extent: Math.max(0, ...spheres.map(({ center, radius }) => center.length() + radius)),
    // The mean, as a region can cost a draw call for each primitive of each level.
    vertices: Math.max(
      1,
      geometries.reduce((sum, { index }) => sum + index!.count / geometries.length, 0),
    ),
  });
  // A piece of a level is often modelled in place, with its origin far away.
  const { center, radius } = spheres.reduce((all, sphere) => all.union(sphere), new Sphere());
  const distances = levels.map(({ distance }) => distance);
  const selector = new LevelSelector(frame, keys, distances, center.length() > radius * 1.5 ? center : undefined);
  const isDrawn = [...levels.map(({ renderables }) => renderables.length > 0), false];
  const order = new BucketOrder();
  order.clear(levels.length);
  let tree: RegionTree | undefined;
  let leaves = 1;
  let updatedAt = frame.number;
  culling.update();

  function assign(slot: number): void {
    const level = selector.levelOf[slot];
    order.assign(slot, isDrawn[level] ? level * leaves + (tree ? tree.leafOf(slot) - leaves : 0) : none);
  }

  return {
    order,
    get levelOf() {
      return selector.levelOf;
    },
    observe: culling.observe,
    update() {
      if (updatedAt !== frame.number) culling.update();
      updatedAt = frame.number;
    },
    plan() {
      const lastTree = tree;
      const lastSlots = selector.slots;
      tree = culling.plan();
      selector.select(getEyes());
      order.reserve(selector.slots);
      if (tree !== lastTree || selector.slots < lastSlots) {
        leaves = tree?.leaves ?? 1;
        order.clear(levels.length * leaves);
        for (let slot = 0; slot < selector.slots; slot++) assign(slot);
      } else for (let i = 0; i < selector.changedCount; i++) assign(selector.changed[i]);
      order.commit();
      return tree;
    },
    fillRange(range, level, node) {
      const height = Math.clz32(node) - Math.clz32(leaves);
      const bucket = level * leaves + (node << height) - leaves;
      range.first = order.starts[bucket];
      range.count = order.starts[bucket + (1 << height)] - range.first;
    },
  };
}

import { Debug } from '../../shared/components/debug.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { Trigger, Triggerable } from '../../shared/components/triggers.ts';
import type { PutSection } from '../../shared/frames/frame-writer.ts';
import type { WorldState } from '../world/create-world.ts';
import { OutlineBatch, poseLength } from './outline-batch.ts';
import { outlineGeometries, outlineMaterial } from './outline-looks.ts';
import { isCoolingDown, isSpent } from './timing.ts';
import { Shape, Type, Volume, type TargetColumns, type TriggerColumns } from './volume.ts';

const colors = { off: 0x808080, coolingDown: 0x4080ff, occupied: 0xff4040, ready: 0x40ff40, target: 0xffff40 };

/** How far an endless shape is drawn, and how large a point. */
const longest = 500;
const pointRadius = 0.1;

/** The debug view of a world's triggers, as batches that are published beside its meshes'. */
export interface Outlines {
  /** Empty while the view is off. */
  readonly batches: readonly OutlineBatch[];
  /** Returns whether `batches` has changed. */
  capture(blend: boolean): boolean;
  put(put: PutSection): void;
}

export function createOutlines({ id, world, entities, poses, triggers, time }: WorldState): Outlines {
  const batches: OutlineBatch[] = [];
  const volume = new Volume(poses.columns);
  const pose = new Float32Array(poseLength);
  const triggerColumns = entities.store(Trigger.spec).columns as TriggerColumns;
  const targetColumns = entities.store(Triggerable.spec).columns as TargetColumns;

  function add(entity: Entity, color: number, blend: boolean): void {
    const row = poses.row(entity);
    for (let i = 0; i < 7; i++) pose[i] = poses.store.fields[i].column[row];
    for (let i = 0; i < 3; i++) pose[7 + i] = Math.min(volume.half[i], longest);
    batches[volume.shape].add(entities.refs[entity], pose, color, blend && !poses.jumped.has(entity));
  }

  function addTriggers(blend: boolean): void {
    const { overlaps } = triggers.memory;
    let next = 0;
    for (const trigger of world.query(Trigger)) {
      if (triggerColumns.type[trigger] === Type.timed) continue;
      let color = colors.ready;
      for (; next < overlaps.count && overlaps.triggers[next] <= trigger; next++) {
        if (overlaps.triggers[next] === trigger && overlaps.ids[next] !== null) color = colors.occupied;
      }
      if (isCoolingDown(triggerColumns, trigger, time)) color = colors.coolingDown;
      if (!triggerColumns.enabled[trigger] || isSpent(triggerColumns, trigger)) color = colors.off;
      volume.readTrigger(triggerColumns, trigger, poses.row(trigger));
      add(trigger, color, blend);
    }
  }

  function addTargets(blend: boolean): void {
    for (const target of world.query(Triggerable)) {
      if (!volume.readTarget(targetColumns, target, poses.row(target))) {
        volume.shape = Shape.sphere;
        volume.half.fill(pointRadius);
      }
      add(target, targetColumns.enabled[target] ? colors.target : colors.off, blend);
    }
  }

  return {
    batches,
    capture(blend) {
      const wasOn = batches.length > 0;
      if (!world.resource(Debug).triggers) {
        batches.length = 0;
        return wasOn;
      }
      if (!wasOn) {
        // Meshes' batches count up from 1.
        const create = (geometry: string, i: number) =>
          new OutlineBatch(id, { id: -1 - i, geometry, material: outlineMaterial });
        batches.push(...outlineGeometries.map(create));
      }
      addTriggers(blend);
      addTargets(blend);
      for (const batch of batches) batch.finish();
      return !wasOn;
    },
    put(put) {
      for (let i = 0; i < batches.length; i++) batches[i].put(put);
    },
  };
}

/** What triggers remember, in a snapshot. Their spatial index is left out, as it changes no result. */
import type { Entity } from '../../shared/components/entity-ref.ts';
import { Trigger, Triggerable } from '../../shared/components/triggers.ts';
import type { WorldImage } from '../../shared/snapshots/world-image.ts';
import type { WorldState } from '../world/create-world.ts';
import type { Trail } from './trail.ts';

type TriggerImage = WorldImage['triggers'];

export function captureTriggers({ world, triggers: { memory } }: WorldState): TriggerImage {
  const { count, triggers, targets, ids } = memory.overlaps;
  const pairs: number[] = [];
  const behaviours: string[] = [];
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (id === null) continue;
    pairs.push(triggers[i], targets[i]);
    behaviours.push(id);
  }
  // A trail that was not kept up on the last tick will be broken before it is next used.
  const targetsAreFollowed = memory.targetsSeenAt === world.time.tick;
  return {
    overlaps: Int32Array.from(pairs),
    behaviours,
    triggerTrail: captureTrail(memory.triggerTrail, world.query(Trigger)),
    targetTrail: captureTrail(memory.targetTrail, targetsAreFollowed ? world.query(Triggerable) : []),
    targetsSeenAt: memory.targetsSeenAt,
  };
}

function captureTrail({ last }: Trail, entities: readonly Entity[]): Float32Array {
  const places = new Float32Array(entities.length * 3);
  for (let i = 0; i < entities.length; i++) {
    const from = entities[i] * 3;
    if (Number.isNaN(last[from])) places[i * 3] = NaN;
    else for (let axis = 0; axis < 3; axis++) places[i * 3 + axis] = last[from + axis];
  }
  return places;
}

export function restoreOverlaps({ entities, triggers }: WorldState, { overlaps, behaviours }: TriggerImage): void {
  for (const [i, id] of behaviours.entries()) {
    triggers.memory.overlaps.add(overlaps[i * 2], overlaps[i * 2 + 1], id);
    entities.pins[overlaps[i * 2]]++;
    entities.pins[overlaps[i * 2 + 1]]++;
  }
}

export function restoreTrails({ world, triggers: { memory } }: WorldState, image: TriggerImage): void {
  restoreTrail(memory.triggerTrail, world.query(Trigger), image.triggerTrail);
  restoreTrail(memory.targetTrail, world.query(Triggerable), image.targetTrail);
  memory.targetsSeenAt = image.targetsSeenAt;
}

function restoreTrail({ last }: Trail, entities: readonly Entity[], places: Float32Array): void {
  const length = Math.min(entities.length * 3, places.length);
  for (let at = 0; at < length; at++) last[entities[Math.floor(at / 3)] * 3 + (at % 3)] = places[at];
}

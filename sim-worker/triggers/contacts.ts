import { refSpan, type Entity } from '../../shared/components/entity-ref.ts';
import { Trigger, Triggerable } from '../../shared/components/triggers.ts';
import type { Poses } from '../world/poses.ts';
import type { World } from '../world/world.ts';
import { boxLength, roomFor } from './box-list.ts';
import type { TriggerMemory } from './memory.ts';
import { Contact, NarrowPhase } from './narrow-phase.ts';
import { PairList } from './pair-list.ts';
import { Survey } from './survey.ts';
import { TargetIndex } from './target-index.ts';
import { isPoint, Type, Volume, type TargetColumns, type TriggerColumns } from './volume.ts';

/** Finds what is in range of what on this tick. It calls nothing of the game's. */
export class Contacts {
  /** Three numbers for each: the trigger, the target and a `Contact`. They ascend by trigger, then by target. */
  items = new Int32Array(0);
  length = 0;
  readonly survey: Survey;
  readonly #world: World;
  readonly #poses: Poses;
  readonly #memory: TriggerMemory;
  readonly #triggers: TriggerColumns;
  readonly #targets: TargetColumns;
  readonly #index = new TargetIndex();
  readonly #pairs = new PairList();
  readonly #narrow = new NarrowPhase();
  readonly #zone: Volume;
  readonly #body: Volume;

  constructor(world: World, poses: Poses, memory: TriggerMemory, capacity: number) {
    this.survey = new Survey(world, poses, capacity);
    this.#world = world;
    this.#poses = poses;
    this.#memory = memory;
    this.#triggers = world.columns(Trigger);
    this.#targets = world.columns(Triggerable);
    this.#zone = new Volume(poses.columns);
    this.#body = new Volume(poses.columns);
  }

  find(triggers: readonly Entity[]): void {
    const memory = this.#memory;
    const { triggerTrail, targetTrail } = memory;
    const { tick } = this.#world.time;
    const survey = this.survey;
    const pairs = this.#pairs;
    pairs.count = 0;
    survey.run(triggers, pairs);
    triggerTrail.sweep(survey.awake, survey.awakeCount, survey.boxes);
    const isWatching = survey.boxes.count + survey.indexedCount > 0;
    if (isWatching) {
      const targets = this.#world.query(Triggerable);
      if (memory.targetsSeenAt !== tick - 1) for (const target of targets) targetTrail.break(target);
      memory.targetsSeenAt = tick;
      this.#sizeTargets(targets);
      targetTrail.sweep(targets, targets.length, this.#index.targets);
      if (survey.indexedCount > 0) survey.resting.findPairs(this.#index.targets, pairs);
      this.#index.findPairs(survey.boxes, pairs);
    }
    pairs.sort();
    this.#testPairs();
    triggerTrail.advance();
    if (isWatching) targetTrail.advance();
    survey.resting.settle(triggers, survey.indexedCount, survey.restingCount, triggerTrail);
  }

  /** Writes each target's extents for `Trail.sweep`. */
  #sizeTargets(targets: readonly Entity[]): void {
    const columns = this.#targets;
    const { enabled } = columns;
    const bounds = this.#index.targets.reserve(targets.length);
    for (let i = 0, at = 0; i < targets.length; i++, at += boxLength) {
      const target = targets[i];
      if (!enabled[target]) bounds[at] = NaN;
      else if (isPoint(columns, target)) bounds[at] = bounds[at + 1] = bounds[at + 2] = 0;
      else {
        this.#body.readTarget(columns, target, this.#poses.row(target));
        this.#body.extents(bounds, at);
      }
    }
  }

  #testPairs(): void {
    const { keys, count } = this.#pairs;
    const items = (this.items = roomFor(this.items, count * 3));
    const { type } = this.#triggers;
    let length = 0;
    let read = 0;
    for (let i = 0; i < count; i++) {
      if (i > 0 && keys[i] === keys[i - 1]) continue;
      const trigger = (keys[i] / refSpan) | 0;
      const target = (keys[i] - trigger * refSpan) | 0;
      let contact: number = type[trigger] === Type.timed ? Contact.due : Contact.none;
      if (target !== trigger) {
        if (trigger !== read) this.#zone.readTrigger(this.#triggers, (read = trigger), this.#poses.row(trigger));
        contact = this.#test(trigger, target);
      }
      items[length] = trigger;
      items[length + 1] = target;
      items[length + 2] = contact;
      if (contact !== Contact.none) length += 3;
    }
    this.length = length;
  }

  #test(trigger: Entity, target: Entity): number {
    const poses = this.#poses;
    const { x, y, z } = poses.columns;
    const { path } = this.#narrow;
    const origins = this.#memory.triggerTrail.last;
    const starts = this.#memory.targetTrail.last;
    const origin = poses.row(trigger);
    const row = poses.row(target);
    path[0] = x[row] - x[origin];
    path[1] = y[row] - y[origin];
    path[2] = z[row] - z[origin];
    const isSwept = !Number.isNaN(starts[target * 3] + origins[trigger * 3]);
    for (let i = 0; i < 3; i++) path[3 + i] = isSwept ? starts[target * 3 + i] - origins[trigger * 3 + i] : path[i];
    const hasBody =
      this.#triggers.type[trigger] === Type.collision && this.#body.readTarget(this.#targets, target, row);
    return this.#narrow.contact(this.#zone, hasBody ? this.#body : undefined);
  }
}

import type { Entity } from '../../shared/components/entity-ref.ts';
import { Trigger, Triggerable } from '../../shared/components/triggers.ts';
import type { Poses } from '../world/poses.ts';
import type { World } from '../world/world.ts';
import { BoxIndex } from './box-index.ts';
import { BoxList, Found } from './box-list.ts';
import type { TriggerMemory } from './memory.ts';
import { Contact, NarrowPhase } from './narrow-phase.ts';
import { advanceTimer } from './timing.ts';
import { endless, growth, Shape, skin, Type, Volume, type TargetColumns, type TriggerColumns } from './volume.ts';

/** Finds what is in range of what on this tick. It calls nothing of the game's. */
export class Contacts {
  /** Three numbers for each: the trigger, the target and a `Contact`. They ascend by trigger, then by target. */
  readonly list = new Found();
  readonly #world: World;
  readonly #poses: Poses;
  readonly #memory: TriggerMemory;
  readonly #triggers: TriggerColumns;
  readonly #targets: TargetColumns;
  readonly #triggerBoxes = new BoxList();
  readonly #targetBoxes = new BoxList();
  readonly #index = new BoxIndex();
  readonly #near = new Found();
  readonly #due = new Found();
  readonly #narrow = new NarrowPhase();
  readonly #extents = new Float64Array(3);
  readonly #zone: Volume;
  readonly #body: Volume;

  constructor(world: World, poses: Poses, memory: TriggerMemory) {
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
    const boxes = this.#triggerBoxes;
    const due = this.#due;
    this.list.count = 0;
    this.#boxTriggers(triggers);
    if (boxes.count > 0) {
      this.#boxTargets(this.#world.query(Triggerable));
      this.#index.build(this.#targetBoxes, boxes);
    }
    let next = 0;
    for (let box = 0; box < boxes.count; box++) {
      const trigger = boxes.entities[box];
      for (; next < due.count && due.items[next] < trigger; next++) this.#addDue(due.items[next]);
      this.#index.search(boxes, box, this.#near);
      if (this.#near.count > 0) this.#test(trigger);
    }
    for (; next < due.count; next++) this.#addDue(due.items[next]);
    memory.triggerTrail.advance();
    if (boxes.count === 0) return;
    memory.targetTrail.advance();
    memory.targetsSeenAt = this.#world.time.tick;
  }

  #boxTriggers(triggers: readonly Entity[]): void {
    const columns = this.#triggers;
    const { enabled, type, shape, radius } = columns;
    const poses = this.#poses;
    const { sx, sy, sz } = poses.columns;
    const trail = this.#memory.triggerTrail;
    const boxes = this.#triggerBoxes;
    const extents = this.#extents;
    boxes.reserve(triggers.length);
    boxes.count = this.#due.count = 0;
    for (let i = 0; i < triggers.length; i++) {
      const trigger = triggers[i];
      const row = poses.row(trigger);
      trail.note(trigger, row);
      if (!enabled[trigger]) continue;
      if (type[trigger] === Type.timed) {
        if (advanceTimer(columns, trigger, this.#world.time)) this.#due.add(trigger);
        continue;
      }
      if (shape[trigger] === Shape.sphere && sx[row] === sy[row] && sx[row] === sz[row]) {
        extents[0] = extents[1] = extents[2] = Math.min(radius[trigger], endless) * Math.abs(sx[row]) * growth + skin;
      } else {
        this.#zone.readTrigger(columns, trigger, row);
        this.#zone.extents(extents);
      }
      trail.addBox(boxes, trigger, row, extents);
    }
  }

  #boxTargets(targets: readonly Entity[]): void {
    const columns = this.#targets;
    const poses = this.#poses;
    const { targetTrail: trail, targetsSeenAt } = this.#memory;
    const boxes = this.#targetBoxes;
    const extents = this.#extents;
    const body = this.#body;
    if (targetsSeenAt !== this.#world.time.tick - 1) for (const target of targets) trail.break(target);
    boxes.reserve(targets.length);
    boxes.count = 0;
    for (let i = 0; i < targets.length; i++) {
      const target = targets[i];
      const row = poses.row(target);
      trail.note(target, row);
      if (!columns.enabled[target]) continue;
      if (body.readTarget(columns, target, row)) body.extents(extents);
      else extents[0] = extents[1] = extents[2] = 0;
      trail.addBox(boxes, target, row, extents);
    }
  }

  #test(trigger: Entity): void {
    const poses = this.#poses;
    const { x, y, z } = poses.columns;
    const { triggerTrail, targetTrail } = this.#memory;
    const { items, count } = this.#near;
    const { path } = this.#narrow;
    const origin = poses.row(trigger);
    const collides = this.#triggers.type[trigger] === Type.collision;
    const sweeps = triggerTrail.isUnbroken(trigger);
    this.#zone.readTrigger(this.#triggers, trigger, origin);
    for (let i = 0; i < count; i++) {
      const target = items[i];
      if (target === trigger || (i > 0 && target === items[i - 1])) continue;
      const row = poses.row(target);
      path[3] = path[0] = x[row] - x[origin];
      path[4] = path[1] = y[row] - y[origin];
      path[5] = path[2] = z[row] - z[origin];
      if (sweeps && targetTrail.isUnbroken(target)) {
        for (let k = 0; k < 3; k++) path[3 + k] = targetTrail.last[target * 3 + k] - triggerTrail.last[trigger * 3 + k];
      }
      const hasBody = collides && this.#body.readTarget(this.#targets, target, row);
      const contact = this.#narrow.contact(this.#zone, hasBody ? this.#body : undefined);
      if (contact !== Contact.none) this.#add(trigger, target, contact);
    }
  }

  #addDue(trigger: Entity): void {
    this.#add(trigger, trigger, Contact.due);
  }

  #add(trigger: Entity, target: Entity, contact: number): void {
    this.list.add(trigger);
    this.list.add(target);
    this.list.add(contact);
  }
}

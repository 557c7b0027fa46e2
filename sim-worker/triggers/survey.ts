import type { Entity } from '../../shared/components/entity-ref.ts';
import { Trigger } from '../../shared/components/triggers.ts';
import type { Poses } from '../world/poses.ts';
import type { World } from '../world/world.ts';
import { boxLength, BoxList, roomFor } from './box-list.ts';
import type { PairList } from './pair-list.ts';
import { Rest, RestingTriggers } from './resting-triggers.ts';
import { advanceTimer } from './timing.ts';
import { endless, growth, Shape, skin, Type, Volume, type TriggerColumns } from './volume.ts';

/** A tick's one look at every trigger, which tells those that the resting index answers for from the rest. */
export class Survey {
  readonly resting: RestingTriggers;
  /** The triggers that are not in the index, and their extents for `Trail.sweep`. */
  awake = new Int32Array(0);
  readonly boxes = new BoxList();
  awakeCount = 0;
  indexedCount = 0;
  restingCount = 0;
  readonly #world: World;
  readonly #poses: Poses;
  readonly #columns: TriggerColumns;
  readonly #volume: Volume;

  constructor(world: World, poses: Poses, capacity: number) {
    this.resting = new RestingTriggers(capacity);
    this.#world = world;
    this.#poses = poses;
    this.#columns = world.columns(Trigger);
    this.#volume = new Volume(poses.columns);
  }

  /** @param due Where each timed trigger whose moment has come is paired with itself. */
  run(triggers: readonly Entity[], due: PairList): void {
    const columns = this.#columns;
    const { enabled, type, shape, radius } = columns;
    const poses = this.#poses;
    const { x, y, z, sx, sy, sz } = poses.columns;
    const { states, seen } = this.resting;
    const awake = (this.awake = roomFor(this.awake, triggers.length));
    const bounds = this.boxes.reserve(triggers.length);
    let count = 0;
    this.restingCount = 0;
    for (let i = 0; i < triggers.length; i++) {
      const trigger = triggers[i];
      const row = poses.row(trigger);
      const at = count * boxLength;
      if (!enabled[trigger] || type[trigger] === Type.timed) {
        bounds[at] = bounds[at + 1] = bounds[at + 2] = NaN;
        if (enabled[trigger] && advanceTimer(columns, trigger, this.#world.time)) due.add(trigger, trigger);
      } else if (shape[trigger] === Shape.sphere && sx[row] === sy[row] && sx[row] === sz[row]) {
        const reach = Math.min(radius[trigger], endless) * Math.abs(sx[row]) * growth + skin;
        bounds[at] = bounds[at + 1] = bounds[at + 2] = reach;
      } else {
        this.#volume.readTrigger(columns, trigger, row);
        this.#volume.extents(bounds, at);
      }

      const was = trigger * 6;
      const isInPlace = seen[was] === x[row] && seen[was + 1] === y[row] && seen[was + 2] === z[row];
      if (
        !isInPlace ||
        seen[was + 3] !== bounds[at] ||
        seen[was + 4] !== bounds[at + 1] ||
        seen[was + 5] !== bounds[at + 2]
      ) {
        states[trigger] = Rest.changed;
        seen[was] = x[row];
        seen[was + 1] = y[row];
        seen[was + 2] = z[row];
        for (let axis = 0; axis < 3; axis++) seen[was + 3 + axis] = bounds[at + axis];
      } else if (states[trigger] === Rest.indexed) continue;
      else if (
        states[trigger] !== Rest.tooWide &&
        Number.isFinite(x[row] + y[row] + z[row] + bounds[at] + bounds[at + 1] + bounds[at + 2])
      ) {
        states[trigger] = Rest.resting;
        this.restingCount++;
      }
      awake[count++] = trigger;
    }
    this.awakeCount = count;
    this.indexedCount = triggers.length - count;
  }
}

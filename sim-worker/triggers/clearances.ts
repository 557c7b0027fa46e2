import type { Entity } from '../../shared/components/entity-ref.ts';
import type { Poses } from '../world/poses.ts';
import { roomFor } from './box-list.ts';
import { crowded, GroundPlan } from './ground-plan.ts';
import { Contact } from './narrow-phase.ts';
import { copyPair, pairLength, type PairList } from './pair-list.ts';
import { extentsAt, isBallAt, Rest, seenLength } from './rest.ts';
import type { Trail } from './trail.ts';

/** What was seen of a trigger has been rounded. Only the exact test can judge a place within this share of its size. */
const doubt = 4e-6;
/** A clearance wears down a little on every tick, by more than rounding could add to it. */
const wear = 0.9999;
const least = 1e-9;

interface Indexed {
  readonly states: Uint8Array;
  readonly seen: Float32Array;
}

/**
 * How far each target that is a point may yet travel before it can cross the boundary of an indexed trigger. Until it
 * has gone that far, it is in the same ones as on the last tick, and costs only the measuring of its step.
 */
export class Clearances {
  readonly plan = new GroundPlan();
  /** The targets that have used theirs up; and after `renew`, those of them that it could not answer for. */
  due = new Int32Array(0);
  dueCount = 0;
  readonly #left: Float32Array;
  readonly #poses: Poses;
  readonly #indexed: Indexed;
  #areVoid = false;

  constructor(poses: Poses, indexed: Indexed, capacity: number) {
    this.#left = new Float32Array(capacity + 1);
    this.#poses = poses;
    this.#indexed = indexed;
  }

  revoke(target: Entity): void {
    this.#left[target] = 0;
  }

  /** For when the index has gained triggers. */
  revokeAll(): void {
    this.#areVoid = true;
  }

  /** Takes each target's step off its clearance, and notes where it is. */
  spend(targets: readonly Entity[], { last, next }: Trail): void {
    const { rows, columns } = this.#poses;
    const { x: xs, y: ys, z: zs } = columns;
    const lefts = this.#left;
    const due = (this.due = roomFor(this.due, targets.length));
    const share = this.#areVoid ? 0 : wear;
    this.#areVoid = false;
    let count = 0;
    for (let i = 0; i < targets.length; i++) {
      const target = targets[i];
      const row = rows[target];
      const at = target * 3;
      const x = (next[at] = xs[row]) - last[at];
      const y = (next[at + 1] = ys[row]) - last[at + 1];
      const z = (next[at + 2] = zs[row]) - last[at + 2];
      const left = lefts[target] * share - Math.sqrt(x * x + y * y + z * z);
      if (left > least) lefts[target] = left;
      else {
        lefts[target] = 0;
        due[count++] = target;
      }
    }
    this.dueCount = count;
  }

  /** Of the last tick's contacts, keeps those that cannot have changed. Call between `spend` and `renew`. */
  keepStanding(contacts: PairList): void {
    const { items, length } = contacts;
    const { states } = this.#indexed;
    const lefts = this.#left;
    let kept = 0;
    for (let at = 0; at < length; at += pairLength) {
      if (lefts[items[at + 1]] === 0 || items[at + 2] !== Contact.inside || states[items[at]] !== Rest.indexed)
        continue;
      copyPair(items, kept, items, at);
      kept += pairLength;
    }
    contacts.length = kept;
  }

  /**
   * Gives new clearances to the points that are due. It adds the pairs that are in contact to `certain`, and those that
   * may be to `possible`.
   */
  renew(points: Uint8Array, { last, next }: Trail, certain: PairList, possible: PairList): void {
    const { plan, due, dueCount } = this;
    const { links, scale, margin } = plan;
    const { states, seen } = this.#indexed;
    let others = 0;
    for (let i = 0; i < dueCount; i++) {
      const target = due[i];
      const x = next[target * 3];
      const y = next[target * 3 + 1];
      const z = next[target * 3 + 2];
      const step =
        Math.abs(x - last[target * 3]) + Math.abs(y - last[target * 3 + 1]) + Math.abs(z - last[target * 3 + 2]);
      const squareX = Math.floor(x * scale);
      const squareZ = Math.floor(z * scale);
      const head = plan.headOf(squareX | 0, squareZ | 0);
      if (!(step <= margin) || head === crowded || points[target] === 0) {
        due[others++] = target;
        continue;
      }

      // A trigger that is not on the list is beyond the square's edge, and the margin.
      const offCentre = Math.max(Math.abs(x * scale - squareX - 0.5), Math.abs(z * scale - squareZ - 0.5));
      let clearance = margin + (0.5 - offCentre) / scale;
      for (let link = head; link !== 0; link = links[link + 1]) {
        const trigger = links[link];
        if (states[trigger] !== Rest.indexed || trigger === target) continue;
        const at = trigger * seenLength;
        const offX = Math.abs(x - seen[at]);
        const offY = Math.abs(y - seen[at + 1]);
        const offZ = Math.abs(z - seen[at + 2]);
        const size = seen[at + extentsAt];
        let outside: number;
        let inside = 0;
        if (seen[at + isBallAt] === 1) {
          const distance = Math.sqrt(offX * offX + offY * offY + offZ * offZ);
          outside = distance - size * (1 + doubt);
          inside = size * (1 - doubt) - distance;
        } else {
          // Of any other shape, only the box around it is known here.
          const outsideY = offY - seen[at + extentsAt + 1] * (1 + doubt);
          outside = Math.max(offX - size * (1 + doubt), outsideY, offZ - seen[at + extentsAt + 2] * (1 + doubt));
        }
        if (inside > 0) certain.add(trigger, target, Contact.inside);
        else if (outside <= step) possible.add(trigger, target, Contact.none);
        clearance = Math.min(clearance, Math.max(inside, outside, 0));
      }
      this.#left[target] = clearance;
    }
    this.dueCount = others;
  }
}

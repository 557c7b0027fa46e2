import type { Entity } from '../../shared/components/entity-ref.ts';
import { EntitySet } from '../world/entity-set.ts';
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
/** Targets are taken so many at a time, so that those which are due are still in the processor's nearest cache. */
const atOnce = 512;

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
  /** The targets that the last `update` could not answer for. */
  others = new Int32Array(0);
  otherCount = 0;
  readonly #left: Float32Array;
  /** The targets whose last contacts no longer stand. */
  readonly #due: EntitySet;
  readonly #poses: Poses;
  readonly #indexed: Indexed;
  #areVoid = false;

  constructor(poses: Poses, indexed: Indexed, capacity: number) {
    this.#left = new Float32Array(capacity + 1);
    this.#due = new EntitySet(capacity);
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

  /**
   * Notes where the targets are, and gives new clearances to the points that have used theirs up. Of those, it adds the
   * pairs that are in contact to `certain`, and those that may be to `possible`.
   */
  update(targets: readonly Entity[], points: Uint8Array, trail: Trail, certain: PairList, possible: PairList): void {
    this.others = roomFor(this.others, targets.length);
    this.otherCount = 0;
    for (let from = 0; from < targets.length; from += atOnce) {
      const first = this.#due.size;
      this.#spend(targets, from, Math.min(from + atOnce, targets.length), trail);
      this.#renew(first, points, trail, certain, possible);
    }
    this.#areVoid = false;
  }

  /** Of the last tick's contacts, keeps those that cannot have changed. Call after `update`. */
  keepStanding(contacts: PairList, points: Uint8Array): void {
    const { items, length } = contacts;
    const { states } = this.#indexed;
    const due = this.#due;
    let kept = 0;
    for (let at = 0; at < length; at += pairLength) {
      const target = items[at + 1];
      if (items[at + 2] !== Contact.inside || states[items[at]] !== Rest.indexed) continue;
      // Whether it is due is a coin's toss, so that is no branch.
      copyPair(items, kept, items, at);
      kept += pairLength * (points[target] & (due.flags[target] ^ 1));
    }
    contacts.length = kept;
    due.clear();
  }

  #spend(targets: readonly Entity[], from: number, end: number, { last, next }: Trail): void {
    const { rows, columns } = this.#poses;
    const { x: xs, y: ys, z: zs } = columns;
    const lefts = this.#left;
    const share = this.#areVoid ? 0 : wear;
    for (let i = from; i < end; i++) {
      const target = targets[i];
      const row = rows[target];
      const at = target * 3;
      const x = (next[at] = xs[row]) - last[at];
      const y = (next[at + 1] = ys[row]) - last[at + 1];
      const z = (next[at + 2] = zs[row]) - last[at + 2];
      const left = lefts[target] * share - Math.sqrt(x * x + y * y + z * z);
      lefts[target] = left;
      if (!(left > least)) this.#due.add(target);
    }
  }

  #renew(first: number, points: Uint8Array, { last, next }: Trail, certain: PairList, possible: PairList): void {
    const { plan } = this;
    const { links, scale, margin } = plan;
    const { states, seen } = this.#indexed;
    const { items: due, size: end } = this.#due;
    for (let i = first; i < end; i++) {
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
        this.#left[target] = 0;
        this.others[this.otherCount++] = target;
        continue;
      }

      // A trigger that is not on the list is beyond the square's edge, and the margin.
      const fromMiddleX = Math.abs(x * scale - squareX - 0.5);
      const fromMiddleZ = Math.abs(z * scale - squareZ - 0.5);
      // The greater of the two, with no branch to mispredict.
      const fromMiddle = (fromMiddleX + fromMiddleZ + Math.abs(fromMiddleX - fromMiddleZ)) / 2;
      let clearance = margin + (0.5 - fromMiddle) / scale;
      for (let link = head; link !== 0; link = links[link + 1]) {
        const trigger = links[link];
        if (states[trigger] !== Rest.indexed || trigger === target) continue;
        const at = trigger * seenLength;
        const offX = Math.abs(x - seen[at]);
        const offY = Math.abs(y - seen[at + 1]);
        const offZ = Math.abs(z - seen[at + 2]);
        const size = seen[at + extentsAt];
        let gap: number;
        if (seen[at + isBallAt] === 1) {
          const beyond = Math.sqrt(offX * offX + offY * offY + offZ * offZ) - size;
          gap = Math.abs(beyond) - size * doubt;
          if (beyond - size * doubt <= step) {
            if (beyond < 0 && gap > 0) certain.add(trigger, target, Contact.inside);
            else possible.add(trigger, target, Contact.none);
          }
        } else {
          // Of any other shape, only the box around it is known here.
          const gapY = offY - seen[at + extentsAt + 1] * (1 + doubt);
          gap = Math.max(offX - size * (1 + doubt), gapY, offZ - seen[at + extentsAt + 2] * (1 + doubt));
          if (gap <= step) possible.add(trigger, target, Contact.none);
        }
        if (gap < clearance) clearance = gap;
      }
      this.#left[target] = clearance;
    }
  }
}

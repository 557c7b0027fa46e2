import { refSpan, type Entity } from '../../shared/components/entity-ref.ts';
import { boxLength, entityAt, roomFor } from './box-list.ts';

/** What the boxes that are searched through belong to. Those that seek them are the other. */
export type Role = 'triggers' | 'targets';

/** Pairs of entities, each as `trigger * refSpan + target`, so that sorting the numbers puts them in order. */
export class PairList {
  count = 0;
  keys = new Float64Array(0);

  add(trigger: Entity, target: Entity): void {
    this.keys = roomFor(this.keys, this.count + 1);
    this.keys[this.count++] = trigger * refSpan + target;
  }

  /**
   * Adds the pairs whose boxes touch. `runs` holds three numbers for each stretch to look through: the place of a box
   * in `seekers`, and the first of `boxes` and the one after the last.
   */
  addTouching(seekers: Float32Array, boxes: Float32Array, role: Role, runs: Int32Array, length: number): void {
    let { keys, count } = this;
    const boxWeight = role === 'triggers' ? refSpan : 1;
    const seekerWeight = refSpan / boxWeight;
    for (let run = 0; run < length; run += 3) {
      const seeker = runs[run];
      const first = runs[run + 1];
      const end = runs[run + 2];
      if (count + end - first > keys.length) keys = this.keys = roomFor(keys, count + end - first);
      const base = seekers[seeker + entityAt] * seekerWeight;
      for (let at = first * boxLength; at < end * boxLength; at += boxLength) {
        // Each comparison is a coin's toss, so none is a branch: the pair is written, and then kept or not.
        keys[count] = base + boxes[at + entityAt] * boxWeight;
        count +=
          +(boxes[at] <= seekers[seeker + 3]) &
          +(boxes[at + 1] <= seekers[seeker + 4]) &
          +(boxes[at + 2] <= seekers[seeker + 5]) &
          +(boxes[at + 3] >= seekers[seeker]) &
          +(boxes[at + 4] >= seekers[seeker + 1]) &
          +(boxes[at + 5] >= seekers[seeker + 2]);
      }
    }
    this.count = count;
  }

  sort(): void {
    if (this.count > 1) this.keys.subarray(0, this.count).sort();
  }
}

/** Frames without a change before a batch counts as standing still: half a second, at the usual tick rate. */
const settlingFrames = 30;
/** Changes closer together than this many frames are in a row. */
const pauseFrames = 10;
/** Changes in a row that a still batch takes in its stride. Any more, and it is on the move. */
const patience = 3;

/** Tells a batch that changes now and then, which is worth sorting, from one that is on the move. */
export interface Rest {
  readonly isStill: boolean;
  see(frameNumber: number, changed: boolean): void;
}

/** A new batch counts as still, so that a level is sorted while it loads, until it first changes. */
export function createRest(): Rest {
  let changes = patience - 1;
  let changedAt = 0;

  return {
    get isStill() {
      return changes <= patience;
    },
    see(frameNumber, changed) {
      // A gap between two changes says nothing, as a slow reader skips frames. The rest has to be seen.
      if (changed) {
        changes++;
        changedAt = frameNumber;
      } else if (frameNumber - changedAt >= (changes > patience ? settlingFrames : pauseFrames)) changes = 0;
    },
  };
}

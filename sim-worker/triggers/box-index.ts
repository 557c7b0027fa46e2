import { boxLength, copyBox, type BoxList } from './box-list.ts';
import { HashGrid } from './hash-grid.ts';
import { Layer } from './layer.ts';
import type { PairList } from './pair-list.ts';

const maxLevels = 12;
const levelRatio = 4;

/**
 * Finds the targets' boxes that touch triggers'. Systems write columns directly, so learning which triggers have
 * changed would cost much of what searching for each does. The targets are indexed afresh on every tick instead: moving
 * triggers cost no more than still ones, a level-sized one costs one look at each target, and nothing is carried over.
 *
 * Large or fast targets go to levels with larger cells, so that they do not widen the search for the rest.
 */
export class BoxIndex {
  readonly #grid = new HashGrid();
  readonly #levels: Layer[] = [];

  /** Adds each pair that touches, in no order and perhaps twice. */
  findPairs(triggers: BoxList, targets: Layer, pairs: PairList): void {
    const { longest } = targets;
    targets.cellSize = typicalWidth(triggers) * 2;
    targets.measure();
    if (Math.max(longest[0], longest[1], longest[2]) <= targets.cellSize) return this.#search(targets, triggers, pairs);
    this.#sortIntoLevels(targets);
    for (const level of this.#levels) {
      level.measure();
      this.#search(level, triggers, pairs);
    }
  }

  #search(layer: Layer, triggers: BoxList, pairs: PairList): void {
    if (layer.count === 0) return;
    const left = this.#grid.search(layer, triggers, 'columns', pairs);
    if (left > 0) this.#grid.search(layer, triggers, 'cubes', pairs);
  }

  #sortIntoLevels({ bounds, count, cellSize }: Layer): void {
    const levels = this.#levels;
    for (const level of levels) level.count = 0;
    for (let at = 0; at < count * boxLength; at += boxLength) {
      const length = Math.max(
        bounds[at + 3] - bounds[at],
        bounds[at + 4] - bounds[at + 1],
        bounds[at + 5] - bounds[at + 2],
      );
      let rank = 0;
      let size = cellSize;
      for (; size < length && rank < maxLevels - 1; rank++) size *= levelRatio;
      while (levels.length <= rank) levels.push(new Layer());
      const level = levels[rank];
      level.cellSize = size;
      copyBox(level.reserve(level.count + 1), level.count++ * boxLength, bounds, at);
    }
  }
}

/** A geometric mean over a sample, which a few huge boxes hardly move. */
function typicalWidth({ bounds, count }: BoxList): number {
  const stride = Math.ceil(count / 61);
  let sum = 0;
  let samples = 0;
  for (let at = 0; at < count * boxLength; at += stride * boxLength, samples++) {
    const width = Math.min(bounds[at + 3] - bounds[at], bounds[at + 5] - bounds[at + 2]);
    sum += Math.log(Math.min(Math.max(width, 1e-3), 1e4));
  }
  return Math.exp(sum / samples);
}

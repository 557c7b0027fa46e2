import type { BoxList, Found } from './box-list.ts';
import { HashGrid, Layer } from './hash-grid.ts';

const maxLevels = 12;
const levelRatio = 4;
/** Up to this many boxes are quicker to look through than to look up. */
const few = 8;

interface Level {
  layer: Layer;
  cubes: HashGrid;
  columns: HashGrid;
}

/**
 * Finds the targets' boxes that touch a trigger's. Systems write columns directly, so learning which triggers have
 * changed would cost as much as searching for each. The targets are indexed afresh on every tick instead: moving
 * triggers cost no more than still ones, a level-sized one costs one look at each target, and nothing is carried over.
 *
 * Large or fast targets go to levels with larger cells, so that they do not widen the search for the rest.
 */
export class BoxIndex {
  readonly #levels: Level[] = [];
  readonly #used: Level[] = [];
  #usedCount = 0;

  /** @param seekers The boxes that will be searched for, which the cells are sized to suit. */
  build(boxes: BoxList, seekers: BoxList): void {
    const levels = this.#levels;
    const smallest = typicalWidth(seekers) * 2;
    const { bounds } = boxes;
    for (const { layer } of levels) layer.count = 0;
    for (let i = 0, at = 0; i < boxes.count; i++, at += 6) {
      const length = Math.max(
        bounds[at + 3] - bounds[at],
        bounds[at + 4] - bounds[at + 1],
        bounds[at + 5] - bounds[at + 2],
      );
      let level = 0;
      for (let size = smallest; size < length && level < maxLevels - 1; size *= levelRatio) level++;
      while (levels.length <= level) levels.push(createLevel());
      const { layer } = levels[level];
      if (layer.count === 0) layer.reserve(boxes.count);
      layer.copy(layer.count++, boxes, i);
    }
    this.#usedCount = 0;
    for (let i = 0, size = smallest; i < levels.length; i++, size *= levelRatio) {
      const { layer, cubes, columns } = levels[i];
      if (layer.count === 0) continue;
      layer.cellSize = size;
      layer.measure();
      cubes.isBuilt = columns.isBuilt = false;
      this.#used[this.#usedCount++] = levels[i];
    }
  }

  /** Fills `found` with what touches box `box` of `seekers`, in ascending order. An entity may be there twice. */
  search(seekers: BoxList, box: number, found: Found): void {
    const height = seekers.bounds[box * 6 + 4] - seekers.bounds[box * 6 + 1];
    found.count = 0;
    for (let i = 0; i < this.#usedCount; i++) {
      const { layer, cubes, columns } = this.#used[i];
      if (layer.count <= few) layer.collect(0, layer.count, seekers, box, found);
      else (height * 2 >= layer.greatest[1] - layer.least[1] ? columns : cubes).search(seekers, box, found);
    }
    if (found.count > 1) found.sort();
  }
}

function createLevel(): Level {
  const layer = new Layer();
  return { layer, cubes: new HashGrid(layer, 'cubes'), columns: new HashGrid(layer, 'columns') };
}

/** A geometric mean over a sample, which a few huge boxes hardly move. */
function typicalWidth({ bounds, count }: BoxList): number {
  const stride = Math.ceil(count / 61);
  let sum = 0;
  let samples = 0;
  for (let at = 0; at < count * 6; at += stride * 6, samples++) {
    const width = Math.min(bounds[at + 3] - bounds[at], bounds[at + 5] - bounds[at + 2]);
    sum += Math.log(Math.min(Math.max(width, 1e-3), 1e4));
  }
  return Math.exp(sum / samples);
}

import { Block } from '../../shared/frames/block.ts';
import { BoxList, type Found } from './box-list.ts';

/** Boxes of like size, and what a search needs to know of them all. */
export class Layer extends BoxList {
  cellSize = 1;
  /** For each axis: the least and the greatest of the boxes' low corners, and the longest box. */
  readonly least = new Float64Array(3);
  readonly greatest = new Float64Array(3);
  readonly longest = new Float64Array(3);

  measure(): void {
    const { bounds, count } = this;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      let longest = 0;
      for (let at = axis; at < count * 6; at += 6) {
        const low = bounds[at];
        if (low < least) least = low;
        if (low > greatest) greatest = low;
        if (bounds[at + 3] - low > longest) longest = bounds[at + 3] - low;
      }
      this.least[axis] = least;
      this.greatest[axis] = greatest;
      this.longest[axis] = longest * 1.001;
    }
  }
}

/** Where a row of cells along X begins in the table. */
const rowStart = (y: number, z: number): number => (Math.imul(y, 0x85ebca6b) + Math.imul(z, 0x9e3779b1)) >>> 8;

/**
 * A layer's boxes, sorted by the cell of their low corner. Cells are hashed into a table about as long as the layer,
 * so empty space costs nothing, and neighbours along X stay neighbours, so a search reads a few runs of memory.
 */
export class HashGrid {
  isBuilt = false;
  readonly #layer: Layer;
  /** 0 makes each cell an endless column. */
  readonly #yWeight: number;
  readonly #sorted = new BoxList();
  readonly #slots = new Block(Int32Array);
  readonly #starts = new Block(Int32Array);
  #mask = 0;

  constructor(layer: Layer, cells: 'cubes' | 'columns') {
    this.#layer = layer;
    this.#yWeight = cells === 'cubes' ? 1 : 0;
  }

  /** Adds to `found` the boxes that touch box `box` of `others`, some of them twice. */
  search(others: BoxList, box: number, found: Found): void {
    const layer = this.#layer;
    const { least, greatest, longest } = layer;
    const { bounds } = others;
    const at = box * 6;
    const scale = 1 / layer.cellSize;
    const yScale = scale * this.#yWeight;
    const x = Math.floor(Math.max(bounds[at] - longest[0], least[0]) * scale);
    const y = Math.floor(Math.max(bounds[at + 1] - longest[1], least[1]) * yScale);
    const z = Math.floor(Math.max(bounds[at + 2] - longest[2], least[2]) * scale);
    const width = Math.floor(Math.min(bounds[at + 3], greatest[0]) * scale) - x + 1;
    const height = Math.floor(Math.min(bounds[at + 4], greatest[1]) * yScale) - y + 1;
    const depth = Math.floor(Math.min(bounds[at + 5], greatest[2]) * scale) - z + 1;
    if (width <= 0 || height <= 0 || depth <= 0) return;
    if (!(width * height * depth < layer.count)) return layer.collect(0, layer.count, others, box, found);

    if (!this.isBuilt) this.#build();
    const starts = this.#starts.data;
    const sorted = this.#sorted;
    const mask = this.#mask;
    for (let up = 0; up < height; up++) {
      for (let back = 0; back < depth; back++) {
        const first = (rowStart((y | 0) + up, (z | 0) + back) + (x | 0)) & mask;
        const end = first + (width | 0);
        sorted.collect(starts[first], starts[Math.min(end, mask + 1)], others, box, found);
        if (end > mask + 1) sorted.collect(0, starts[end & mask], others, box, found);
      }
    }
  }

  #build(): void {
    const layer = this.#layer;
    const { bounds, count } = layer;
    const mask = (this.#mask = -1 >>> Math.clz32(count * 2));
    this.#slots.resize(count);
    this.#starts.resize(mask + 2);
    this.#sorted.reserve(count);
    const slots = this.#slots.data;
    const starts = this.#starts.data.fill(0, 0, mask + 2);
    const scale = 1 / layer.cellSize;
    const yScale = scale * this.#yWeight;
    for (let i = 0, at = 0; i < count; i++, at += 6) {
      const row = rowStart(Math.floor(bounds[at + 1] * yScale) | 0, Math.floor(bounds[at + 2] * scale) | 0);
      starts[(slots[i] = (row + (Math.floor(bounds[at] * scale) | 0)) & mask)]++;
    }
    for (let slot = 0, total = 0; slot <= mask + 1; slot++) starts[slot] = total += starts[slot];
    for (let i = 0; i < count; i++) this.#sorted.copy(--starts[slots[i]], layer, i);
    this.isBuilt = true;
  }
}

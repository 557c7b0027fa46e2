import { longestStep, radius } from '../../pages/game/rules.ts';

export const cellSize = radius * 2;
export const reach = radius * radius;
/** Added to a place in cells, so that it is above 0 and is rounded down by dropping its fraction. */
export const bias = 4096;

/**
 * The triggers of every peer, as none has any of its own that would cope: a hash grid tuned for this one game. It knows
 * that zones never move, that all have one radius, that the field is flat and how far a cube can step. So it is built
 * once, looks in one cell, and remembers no overlaps. It does not sweep.
 */
export class ZoneGrid {
  readonly occupants: Int32Array;
  /** Where each cell's entries begin. */
  readonly starts: Int32Array;
  /** For each entry, a zone's x and z. */
  readonly centres: Float32Array;
  readonly zones: Int32Array;
  readonly bits: number;

  constructor({ x, z }: { x: Float32Array; z: Float32Array }) {
    this.occupants = new Int32Array(x.length);
    this.bits = Math.ceil(Math.log2(x.length * 6) / 2);
    const cells = Array.from({ length: 4 ** this.bits }, () => new Set<number>());
    // A cube that has just left a zone must still find it.
    const offsets = [-radius - longestStep, 0, radius + longestStep];
    x.forEach((_, zone) => {
      for (const dx of offsets) for (const dz of offsets) cells[this.#cellOf(x[zone] + dx, z[zone] + dz)].add(zone);
    });
    this.zones = Int32Array.from(cells.flatMap((cell) => [...cell]));
    this.centres = Float32Array.from([...this.zones].flatMap((zone) => [x[zone], z[zone]]));
    this.starts = new Int32Array(cells.length + 1);
    cells.forEach((cell, at) => (this.starts[at + 1] = this.starts[at] + cell.size));
  }

  /** Counts the enters and exits of a cube that has stepped by `dx` and `dz` to where it is. */
  step(x: number, z: number, dx: number, dz: number): void {
    const centres = this.centres;
    const cell = this.#cellOf(x, z);
    for (let at = this.starts[cell], end = this.starts[cell + 1]; at < end; at++) {
      const offX = x - centres[at * 2];
      const offZ = z - centres[at * 2 + 1];
      const change =
        +(offX * offX + offZ * offZ <= reach) - +((offX - dx) * (offX - dx) + (offZ - dz) * (offZ - dz) <= reach);
      if (change !== 0) this.occupants[this.zones[at]] += change;
    }
  }

  /** Counts a cube in, or with -1 out, where it stands. */
  count(x: number, z: number, change: 1 | -1): void {
    const cell = this.#cellOf(x, z);
    for (let at = this.starts[cell]; at < this.starts[cell + 1]; at++) {
      const [offX, offZ] = [x - this.centres[at * 2], z - this.centres[at * 2 + 1]];
      if (offX * offX + offZ * offZ <= reach) this.occupants[this.zones[at]] += change;
    }
  }

  #cellOf(x: number, z: number): number {
    const bits = this.bits;
    const mask = (1 << bits) - 1;
    return ((x / cellSize + bias) & mask) | (((z / cellSize + bias) & mask) << bits);
  }
}

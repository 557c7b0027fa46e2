import type { MeshData } from './format.ts';

/** A point on the mesh, and its polygon. Hot code hands these over, since V8 boxes a fraction that is an argument. */
export class Place {
  polygon = -1;
  x = 0.5;
  y = 0.5;
  z = 0.5;

  copy(from: Place): this {
    this.polygon = from.polygon;
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    return this;
  }
}

/** How many numbers a polygon has in `bounds`: the least x, y and z, and then the greatest. */
export const boundsLength = 6;

/** A mesh as it was baked, with its heights, and a grid for finding the polygons near a point. It never changes. */
export class BakedMesh {
  readonly data: MeshData;
  readonly polygonCount: number;
  readonly bounds: Float32Array;
  /** The result of `findNear`. */
  readonly found: Int32Array;
  readonly #isFound: Uint8Array;
  readonly #cells: number[][];
  readonly #side: number;
  readonly #left: number;
  readonly #back: number;
  readonly #cellsPerMetre: number;

  constructor(data: MeshData) {
    this.data = data;
    const count = (this.polygonCount = data.firstEdges.length - 1);
    const bounds = (this.bounds = measurePolygons(data));
    this.found = new Int32Array(count);
    this.#isFound = new Uint8Array(count);

    const extreme = (pick: typeof Math.min, axis: number): number =>
      bounds.reduce((best, value, at) => (at % 3 === axis ? pick(best, value) : best), bounds[axis]);
    [this.#left, this.#back] = [extreme(Math.min, 0), extreme(Math.min, 2)];
    const side = (this.#side = Math.ceil(Math.sqrt(count)));
    this.#cellsPerMetre = side / Math.max(1, extreme(Math.max, 0) - this.#left, extreme(Math.max, 2) - this.#back);
    this.#cells = Array.from({ length: side * side }, () => []);
    for (let polygon = 0, at = 0; polygon < count; polygon++, at += boundsLength) {
      for (
        let row = this.#cellOf(bounds[at + 2] - this.#back);
        row <= this.#cellOf(bounds[at + 5] - this.#back);
        row++
      ) {
        const last = this.#cellOf(bounds[at + 3] - this.#left);
        for (let i = this.#cellOf(bounds[at] - this.#left); i <= last; i++) this.#cells[row * side + i].push(polygon);
      }
    }
  }

  /** Lists in `found` the polygons that may be within `reach` of a point, seen from above. Returns how many. */
  findNear(x: number, z: number, reach: number): number {
    const [first, last] = [this.#cellOf(x - reach - this.#left), this.#cellOf(x + reach - this.#left)];
    let count = 0;
    for (let row = this.#cellOf(z - reach - this.#back); row <= this.#cellOf(z + reach - this.#back); row++) {
      for (let i = first; i <= last; i++) {
        const cell = this.#cells[row * this.#side + i];
        for (let at = 0; at < cell.length; at++) {
          if (!this.#isFound[cell[at]]) this.#isFound[(this.found[count++] = cell[at])] = 1;
        }
      }
    }
    for (let i = 0; i < count; i++) this.#isFound[this.found[i]] = 0;
    return count;
  }

  /** Sets `place.y` to the height of a baked polygon there. */
  setHeight(place: Place, polygon: number): void {
    place.y = this.bounds[polygon * boundsLength + 1];
    if (place.y === this.bounds[polygon * boundsLength + 4]) return;
    const { firstTriangles, triangles: t } = this.data;
    // Rounding can leave a point just outside every triangle, so the one that it is least outside is taken.
    let deepest = -Infinity;
    for (let at = firstTriangles[polygon] * 9; at < firstTriangles[polygon + 1] * 9 && deepest < 0; at += 9) {
      const ux = t[at + 3] - t[at];
      const uz = t[at + 5] - t[at + 2];
      const vx = t[at + 6] - t[at];
      const vz = t[at + 8] - t[at + 2];
      const area = ux * vz - uz * vx;
      if (Math.abs(area) < 1e-6) continue;
      const u = ((place.x - t[at]) * vz - (place.z - t[at + 2]) * vx) / area;
      const v = (ux * (place.z - t[at + 2]) - uz * (place.x - t[at])) / area;
      const depth = Math.min(u, v, 1 - u - v);
      if (depth <= deepest) continue;
      deepest = depth;
      place.y = t[at + 1] + u * (t[at + 4] - t[at + 1]) + v * (t[at + 7] - t[at + 1]);
    }
  }

  #cellOf(distance: number): number {
    return Math.max(0, Math.min(this.#side - 1, Math.floor(distance * this.#cellsPerMetre)));
  }
}

function measurePolygons({ firstEdges, corners, firstTriangles, triangles }: MeshData): Float32Array {
  const bounds = new Float32Array((firstEdges.length - 1) * boundsLength);
  for (let polygon = 0, at = 0; at < bounds.length; polygon++, at += boundsLength) {
    const include = (axis: number, value: number): void => {
      bounds[at + axis] = Math.min(bounds[at + axis], value);
      bounds[at + axis + 3] = Math.max(bounds[at + axis + 3], value);
    };
    bounds.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6);
    for (let i = firstEdges[polygon] * 2; i < firstEdges[polygon + 1] * 2; i++) include((i % 2) * 2, corners[i]);
    for (let i = firstTriangles[polygon] * 3; i < firstTriangles[polygon + 1] * 3; i++)
      include(1, triangles[i * 3 + 1]);
  }
  return bounds;
}

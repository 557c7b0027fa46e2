/**
 * Keeps agents apart, by two rules. An agent does not walk into another: it slides round it, or waits. And two that overlap
 * are pushed apart. Since those at the back of a crowd wait instead of pushing, no pressure builds up at its front.
 */

/** The places of one walker's numbers in its row. */
export const Walker = {
  x: 0,
  y: 1,
  z: 2,
  radius: 3,
  /** How it walked in the last tick. */
  lastX: 4,
  lastZ: 5,
  /** Given as the velocity that it would like, and changed to the one that it may have. */
  walkX: 6,
  walkZ: 7,
  /** The way that it is going, whether or not it can move. */
  headingX: 8,
  headingZ: 9,
  /** How far it has to go, and a number that stands for where. Of two with one goal, the nearer goes first. */
  distance: 10,
  goal: 11,
  /** 1 if it cannot be pushed. */
  isFixed: 12,
  /** The results: how far it is pushed, and 1 if others have changed its way. */
  pushX: 13,
  pushZ: 14,
  isDeflected: 15,
  length: 16,
} as const;

/** An agent closes the gap to another no faster than it would in this many seconds. */
const headway = 0.12;
/** How deep an agent may press into one that should give way to it, as a share of the distance at which they touch. */
const shove = 0.15;
/** The same, into one that comes the other way and has further to go. So of two crowds in one gap, one gets through. */
const squeeze = 0.45;
/** How often in a second each of two would undo their overlap. More than a quarter in a tick makes a packed crowd shake. */
const stiffness = 12;
/** The share of another's speed away from it that an agent counts on. With all of it, a ring of agents could drive itself round. */
const follow = 0.9;
/** The most others that one agent heeds. Only a heap that was spawned on one spot has more. */
const maxNeighbours = 24;

export class Avoidance {
  rows = new Float64Array(0);
  count = 0;
  /** The tick's length, and how far apart in height two agents may be and still meet. */
  delta = 0.5;
  height = 0.5;

  /** The grid wraps round, so its size follows the number of walkers, however far apart they are. */
  #side = 0;
  #cellStarts = new Int32Array(0);
  #cellOf = new Int32Array(0);
  /** The walkers in the order of their cells, and their x and z in that order. */
  #sorted = new Int32Array(0);
  #sortedPlaces = new Float64Array(0);
  #range = 0.5;
  readonly #near = new Int32Array(maxNeighbours);
  /** For each neighbour in the way: the direction to it, and the most speed that way. */
  readonly #limits = new Float64Array(maxNeighbours * 3);

  /** Empties the rows, and makes room for this many. */
  reset(capacity: number): void {
    this.count = 0;
    if (capacity <= this.#sorted.length) return;
    const room = Math.ceil(capacity * 1.5);
    this.rows = new Float64Array(room * Walker.length);
    this.#cellOf = new Int32Array(room);
    this.#sorted = new Int32Array(room);
    this.#sortedPlaces = new Float64Array(room * 2);
  }

  solve(): void {
    this.#sortIntoCells();
    for (let at = 0; at < this.count; at++) this.#avoid(at);
  }

  #sortIntoCells(): void {
    const { rows, count } = this;
    let largest = 0.01;
    for (let i = 0; i < count; i++) largest = Math.max(largest, rows[i * Walker.length + Walker.radius]);
    const range = (this.#range = largest * 3);
    let side = 4;
    while (side * side < count * 4) side *= 2;
    if (side !== this.#side) this.#cellStarts = new Int32Array(side * side + 1);
    this.#side = side;

    const starts = this.#cellStarts.fill(0);
    for (let i = 0, row = 0; i < count; i++, row += Walker.length) {
      const column = Math.floor(rows[row + Walker.x] / range) & (side - 1);
      starts[(this.#cellOf[i] = (Math.floor(rows[row + Walker.z] / range) & (side - 1)) * side + column)]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = count - 1; i >= 0; i--) {
      const at = --starts[this.#cellOf[i]];
      this.#sorted[at] = i;
      this.#sortedPlaces[at * 2] = rows[i * Walker.length + Walker.x];
      this.#sortedPlaces[at * 2 + 1] = rows[i * Walker.length + Walker.z];
    }
  }

  /** Lists in `#near` the places in `#sorted` of those in range of one of them, itself included. Returns how many. */
  #findNear(self: number): number {
    const starts = this.#cellStarts;
    const places = this.#sortedPlaces;
    const near = this.#near;
    const side = this.#side;
    const x = places[self * 2];
    const z = places[self * 2 + 1];
    const rangeSquared = this.#range * this.#range;
    const column = this.#cellOf[this.#sorted[self]] & (side - 1);
    const line = this.#cellOf[this.#sorted[self]] - column;
    // Three cells in a line are one run of walkers, unless the grid wraps between them.
    const cellsInRun = column === 0 || column === side - 1 ? 1 : 3;
    let count = 0;
    for (let down = -side; down <= side; down += side) {
      for (let across = -1; across <= 1; across += cellsInRun) {
        const cell = ((line + down) & (side * side - 1)) + ((column + across) & (side - 1));
        const end = starts[cell + cellsInRun];
        for (let at = starts[cell]; at < end && count < maxNeighbours; at++) {
          const dx = places[at * 2] - x;
          const dz = places[at * 2 + 1] - z;
          // With no branch here, there is none to mispredict.
          near[count] = at;
          count += +(dx * dx + dz * dz < rangeSquared);
        }
      }
    }
    return count;
  }

  /** It reads nothing that it writes for another walker, so their order does not matter. */
  #avoid(self: number): void {
    const { rows, height } = this;
    const sorted = this.#sorted;
    const near = this.#near;
    const limits = this.#limits;
    const row = sorted[self] * Walker.length;
    rows[row + Walker.pushX] = rows[row + Walker.pushZ] = rows[row + Walker.isDeflected] = 0;
    if (rows[row + Walker.isFixed]) return;

    const x = rows[row + Walker.x];
    const y = rows[row + Walker.y];
    const z = rows[row + Walker.z];
    const radius = rows[row + Walker.radius];
    const toGo = rows[row + Walker.distance];
    const goal = rows[row + Walker.goal];
    const headingX = rows[row + Walker.headingX];
    const headingZ = rows[row + Walker.headingZ];
    const wishX = rows[row + Walker.walkX];
    const wishZ = rows[row + Walker.walkZ];
    const speed = Math.sqrt(wishX * wishX + wishZ * wishZ);
    const haste = 1 / Math.max(headway, this.delta);
    let pushX = 0;
    let pushZ = 0;
    let limitCount = 0;

    for (let i = this.#findNear(self) - 1; i >= 0; i--) {
      const other = sorted[near[i]] * Walker.length;
      if (other === row || Math.abs(rows[other + Walker.y] - y) >= height) continue;
      let dx = rows[other + Walker.x] - x;
      let dz = rows[other + Walker.z] - z;
      if (dx === 0 && dz === 0) {
        // Two on one spot part in a direction that depends on who they are.
        const mixed = Math.imul(row + other * 7919, 0x9e3779b1) - Math.imul(other + row * 7919, 0x9e3779b1);
        dx = (mixed % 1009) * 1e-9 + (row - other) * 1e-15;
        dz = (mixed % 1013) * 1e-9;
      }
      const distance = Math.sqrt(dx * dx + dz * dz);
      const nx = dx / distance;
      const nz = dz / distance;
      const touching = radius + rows[other + Walker.radius];
      const gap = distance - touching;
      const isFixed = rows[other + Walker.isFixed];
      // These are sums and products of 0 and 1, since in a crowd no branch on them could be predicted.
      const overlap = ((gap - Math.abs(gap)) / 2) * (1 + isFixed);
      pushX += nx * overlap;
      pushZ += nz * overlap;
      const isAhead = +(rows[other + Walker.distance] <= toGo);
      const sharesGoal = +(rows[other + Walker.goal] === goal);
      const isOncoming = +(rows[other + Walker.headingX] * headingX + rows[other + Walker.headingZ] * headingZ < 0);
      const depth = shove * (1 - (isAhead & sharesGoal)) + (squeeze - shove) * (isOncoming & ~(isAhead | sharesGoal));
      const room = gap + touching * depth * (1 - isFixed);
      const away = rows[other + Walker.lastX] * nx + rows[other + Walker.lastZ] * nz;
      const allowed = away * follow + room * haste;
      const most = ((allowed + Math.abs(allowed)) / 2) * +(room >= 0);
      limits[limitCount * 3] = nx;
      limits[limitCount * 3 + 1] = nz;
      limits[limitCount * 3 + 2] = most;
      limitCount += +(most < speed);
    }

    if (limitCount > 0) this.#keepWithinLimits(row, limitCount);
    if (pushX === 0 && pushZ === 0) return;
    const pushed = Math.sqrt(pushX * pushX + pushZ * pushZ);
    const share = Math.min(0.25, stiffness * this.delta) * Math.min(1, rows[row + Walker.radius] / pushed);
    rows[row + Walker.pushX] = pushX * share;
    rows[row + Walker.pushZ] = pushZ * share;
    rows[row + Walker.isDeflected] = 1;
  }

  /** Finds the velocity that is nearest to a walker's wish, and closes on no neighbour too fast. Standing still always does. */
  #keepWithinLimits(row: number, limitCount: number): void {
    const { rows } = this;
    const limits = this.#limits;
    const end = limitCount * 3;
    let wishX = rows[row + Walker.walkX];
    let wishZ = rows[row + Walker.walkZ];

    // It first turns from the one that is most in its way, to the side that it leans to already. Two that meet head on choose
    // the same hand, and so pass.
    let worst = 0;
    let lean = 0;
    for (let at = 0; at < end; at += 3) {
      const excess = wishX * limits[at] + wishZ * limits[at + 1] - limits[at + 2];
      if (excess <= worst) continue;
      worst = excess;
      lean = wishZ * limits[at] - wishX * limits[at + 1] >= 0 ? 1 : -1;
    }
    if (worst === 0) return;
    const turn = (lean * worst) / Math.sqrt(wishX * wishX + wishZ * wishZ);
    const shorten = 1 / Math.sqrt(1 + turn * turn);
    wishX = (wishX - wishZ * turn) * shorten;
    wishZ = (wishZ + rows[row + Walker.walkX] * turn) * shorten;

    // A linear program in two dimensions: when a limit is broken, the answer lies on its line, within the limits before it.
    let walkX = wishX;
    let walkZ = wishZ;
    for (let at = 0; at < end; at += 3) {
      const nx = limits[at];
      const nz = limits[at + 1];
      const most = limits[at + 2];
      if (walkX * nx + walkZ * nz <= most) continue;
      let along = wishZ * nx - wishX * nz;
      for (let before = 0; before < at; before += 3) {
        const slope = limits[before + 1] * nx - limits[before] * nz;
        const room = limits[before + 2] - most * (limits[before] * nx + limits[before + 1] * nz);
        if (along * slope > room && Math.abs(slope) > 1e-9) along = room / slope;
      }
      walkX = nx * most - nz * along;
      walkZ = nz * most + nx * along;
    }
    const isForward = walkX * rows[row + Walker.walkX] + walkZ * rows[row + Walker.walkZ] > 0;
    rows[row + Walker.walkX] = isForward ? walkX : 0;
    rows[row + Walker.walkZ] = isForward ? walkZ : 0;
    rows[row + Walker.isDeflected] = 1;
  }
}

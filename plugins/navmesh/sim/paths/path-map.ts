/**
 * The shortest paths from everywhere to one goal, as seen from above: a shortest path map.
 *
 * A shortest path is straight but where it bends round a corner of a wall. So this is Dijkstra's search over those corners,
 * outward from the goal. Each that is settled becomes a *root*, and casts a cone across the polygons, into the part that the
 * wall hid from the root before it. A polygon keeps each cone that enters it as a *window*. The way on from any point is
 * then toward the best root whose window holds the point, and on through that root's parents.
 *
 * Windows that cannot win are dropped by the filter of Xin and Wang (2009). Distances also spread along polygons' edges, so
 * a cone that is lost to rounding, or to the limit on windows, makes a path longer but never loses it.
 *
 * The search goes only as far as each question needs. No answer depends on how far it has gone, so keeping a map, or
 * sharing it between worlds, changes nothing.
 */
import { Place } from '../mesh/baked-mesh.ts';
import type { Graph } from './graph.ts';
import { NodeHeap } from './node-heap.ts';

/** A window's cone: it turns left from the direction `low` to `high`, by less than half a circle. */
const Cone = { lowX: 0, lowZ: 1, highX: 2, highZ: 3, length: 4 };
const Window = { root: 0, polygon: 1, next: 2, length: 3 };
const maxWindowsPerPolygon = 64;
/** How far outside a cone a point may lie, as a cross product. */
const tolerance = 1e-7;
/** Added to a step to a polygon's corner, so that a straight line past that corner wins. */
const detour = 1e-4;

export class PathMap {
  readonly graph: Graph;
  readonly goal = new Place();
  /** By node: where it is. */
  readonly x: Float64Array;
  readonly z: Float64Array;
  /** By node: how far it is from the goal, and the next node on the way there, or -1. */
  readonly distances: Float64Array;
  readonly parents: Int32Array;
  /** By node: 1 if its parent is across a link. */
  readonly crossesLink: Uint8Array;

  readonly #open: NodeHeap;
  /** By polygon: its newest window, or -1. */
  readonly #newestWindows: Int32Array;
  #windows = new Int32Array(256 * Window.length);
  #cones = new Float64Array(256 * Cone.length);
  #windowCount = 0;
  /** The cone that `#addWindow` takes. */
  readonly #cone = new Float64Array(Cone.length);

  constructor(graph: Graph) {
    const { surface, goalNode, cornerCount } = graph;
    this.graph = graph;
    this.x = new Float64Array(goalNode + 1);
    this.z = new Float64Array(goalNode + 1);
    for (let node = 0; node < goalNode; node++) {
      const end = node < cornerCount ? undefined : graph.linkEnds[node - cornerCount].place;
      this.x[node] = end ? end.x : surface.x[graph.firstAround[node]];
      this.z[node] = end ? end.z : surface.z[graph.firstAround[node]];
    }
    this.distances = new Float64Array(goalNode + 1);
    this.parents = new Int32Array(goalNode + 1);
    this.crossesLink = new Uint8Array(goalNode + 1);
    this.#open = new NodeHeap(this.distances);
    this.#newestWindows = new Int32Array(surface.polygonCount);
  }

  /** Starts again, for another goal. */
  reset(goal: Place): void {
    const { goalNode } = this.graph;
    this.goal.copy(goal);
    this.x[goalNode] = goal.x;
    this.z[goalNode] = goal.z;
    this.distances.fill(Infinity);
    this.distances[goalNode] = 0;
    this.parents[goalNode] = -1;
    this.#newestWindows.fill(-1);
    this.#windowCount = 0;
    this.#open.clear();
    this.#open.update(goalNode);
  }

  /** The node to walk straight to from a place, or -1 if the goal cannot be reached. */
  firstNode(from: Place): number {
    const { x, z, distances } = this;
    const { nodeOf, surface } = this.graph;
    const open = this.#open;
    for (;;) {
      let best = -1;
      let least = Infinity;
      for (let w = this.#newestWindows[from.polygon]; w >= 0; w = this.#windows[w * Window.length + Window.next]) {
        const root = this.#windows[w * Window.length + Window.root];
        const dx = from.x - x[root];
        const dz = from.z - z[root];
        const at = w * Cone.length;
        if (this.#cones[at + Cone.lowX] * dz - this.#cones[at + Cone.lowZ] * dx < -tolerance) continue;
        if (dx * this.#cones[at + Cone.highZ] - dz * this.#cones[at + Cone.highX] < -tolerance) continue;
        const distance = distances[root] + Math.sqrt(dx * dx + dz * dz);
        if (distance > least) continue;
        least = distance;
        best = root;
      }
      for (let edge = surface.firstEdges[from.polygon]; edge < surface.firstEdges[from.polygon + 1]; edge++) {
        const node = nodeOf[edge];
        const dx = from.x - x[node];
        const dz = from.z - z[node];
        const distance = distances[node] + Math.sqrt(dx * dx + dz * dz) + detour;
        if (distance >= least) continue;
        least = distance;
        best = node;
      }
      // Whatever is still to come is no nearer than the nearest open node.
      if (open.size === 0 || least < distances[open.top]) return best;
      for (let some = 0; some < 16 && open.size > 0 && distances[open.top] <= least; some++) this.#settle(open.pop());
    }
  }

  #settle(node: number): void {
    const { graph } = this;
    const firstNew = this.#windowCount;
    if (node < graph.cornerCount) this.#settleCorner(node);
    else if (node === graph.goalNode) this.#castAllRound(node, this.goal.polygon);
    else {
      const { place, other, isExit, length } = graph.linkEnds[node - graph.cornerCount];
      if (this.crossesLink[node]) this.#castAllRound(node, place.polygon);
      else if (isExit && this.distances[node] + length < this.distances[other]) {
        this.distances[other] = this.distances[node] + length;
        this.parents[other] = node;
        this.crossesLink[other] = 1;
        this.#open.update(other);
      }
    }
    for (let w = firstNew; w < this.#windowCount; w++) this.#spread(w);
  }

  #settleCorner(node: number): void {
    const { surface, nodeOf, firstAround, nextAround, outX, outZ, linkNodesIn } = this.graph;
    const { firstEdges, polygonOf, nextEdges } = surface;
    // The hidden part lies between the line from the parent, carried on, and the wall.
    const onX = this.x[node] - this.x[this.parents[node]];
    const onZ = this.z[node] - this.z[this.parents[node]];
    const turn = onZ * outX[node] - onX * outZ[node];
    const cone = this.#cone;
    cone[Cone.lowX] = turn > 0 ? onX : -outX[node];
    cone[Cone.lowZ] = turn > 0 ? onZ : -outZ[node];
    cone[Cone.highX] = turn > 0 ? -outX[node] : onX;
    cone[Cone.highZ] = turn > 0 ? -outZ[node] : onZ;

    for (let edge = firstAround[node]; edge >= 0; edge = nextAround[edge]) {
      const polygon = polygonOf[edge];
      this.#reach(nodeOf[nextEdges[edge]], node, true);
      if (nextAround[edge] < 0) {
        this.#reach(nodeOf[(edge === firstEdges[polygon] ? firstEdges[polygon + 1] : edge) - 1], node, true);
      }
      const ends = linkNodesIn[polygon];
      if (ends) for (let i = 0; i < ends.length; i++) this.#reach(ends[i], node, true);
      if (turn !== 0) this.#addWindow(node, polygon, false);
    }
  }

  #castAllRound(root: number, polygon: number): void {
    // A cone of two zero vectors holds every point.
    this.#cone.fill(0);
    this.#addWindow(root, polygon, true);
  }

  /** Offers a node the way through `parent`, which it can see. */
  #reach(node: number, parent: number, isDetour: boolean): void {
    const dx = this.x[node] - this.x[parent];
    const dz = this.z[node] - this.z[parent];
    const distance = this.distances[parent] + Math.sqrt(dx * dx + dz * dz) + (isDetour ? detour : 0);
    if (distance >= this.distances[node]) return;
    this.distances[node] = distance;
    this.parents[node] = parent;
    this.crossesLink[node] = 0;
    this.#open.update(node);
  }

  #addWindow(root: number, polygon: number, isNeeded: boolean): void {
    const w = this.#windowCount;
    if (!isNeeded && w >= this.graph.surface.polygonCount * maxWindowsPerPolygon) return;
    if (w * Window.length === this.#windows.length) this.#grow();
    this.#windows[w * Window.length + Window.root] = root;
    this.#windows[w * Window.length + Window.polygon] = polygon;
    this.#windows[w * Window.length + Window.next] = this.#newestWindows[polygon];
    for (let i = 0; i < Cone.length; i++) this.#cones[w * Cone.length + i] = this.#cone[i];
    this.#newestWindows[polygon] = this.#windowCount++;
  }

  #grow(): void {
    const [windows, cones] = [new Int32Array(this.#windows.length * 2), new Float64Array(this.#cones.length * 2)];
    windows.set(this.#windows);
    cones.set(this.#cones);
    [this.#windows, this.#cones] = [windows, cones];
  }

  /** Reaches the nodes that a window holds, and carries its cone on into the polygons beyond. */
  #spread(w: number): void {
    const { distances } = this;
    const { surface, nodeOf, linkNodesIn } = this.graph;
    const { x, z, firstEdges, nextEdges, portals } = surface;
    const root = this.#windows[w * Window.length + Window.root];
    const polygon = this.#windows[w * Window.length + Window.polygon];
    const rootX = this.x[root];
    const rootZ = this.z[root];
    const lowX = this.#cones[w * Cone.length + Cone.lowX];
    const lowZ = this.#cones[w * Cone.length + Cone.lowZ];
    const highX = this.#cones[w * Cone.length + Cone.highX];
    const highZ = this.#cones[w * Cone.length + Cone.highZ];
    const isAllRound = lowX === 0 && lowZ === 0;

    const ends = linkNodesIn[polygon];
    for (let i = 0; ends && i < ends.length; i++) {
      const dx = this.x[ends[i]] - rootX;
      const dz = this.z[ends[i]] - rootZ;
      if (lowX * dz - lowZ * dx >= -tolerance && dx * highZ - dz * highX >= -tolerance)
        this.#reach(ends[i], root, false);
    }

    for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
      const next = nextEdges[edge];
      const ax = x[edge] - rootX;
      const az = z[edge] - rootZ;
      const bx = x[next] - rootX;
      const bz = z[next] - rootZ;
      const aPastLow = lowX * az - lowZ * ax;
      const aShortOfHigh = ax * highZ - az * highX;
      if (aPastLow >= -tolerance && aShortOfHigh >= -tolerance) this.#reach(nodeOf[edge], root, false);
      if (portals[edge] < 0 || ax * bz - az * bx <= 1e-10) continue;

      const bPastLow = lowX * bz - lowZ * bx;
      const bShortOfHigh = bx * highZ - bz * highX;
      if (!isAllRound && (aPastLow >= 0 ? aShortOfHigh <= tolerance : bPastLow <= tolerance)) continue;
      // The cone crosses the edge between these shares of the way from a to b.
      const start = aPastLow < 0 ? aPastLow / (aPastLow - bPastLow) : 0;
      const end = bShortOfHigh < 0 ? aShortOfHigh / (aShortOfHigh - bShortOfHigh) : 1;
      const startX = ax + (bx - ax) * start;
      const startZ = az + (bz - az) * start;
      const endX = ax + (bx - ax) * end;
      const endZ = az + (bz - az) * end;
      const length = Math.sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az));
      const here = distances[root] - detour;
      if (here + Math.sqrt(endX * endX + endZ * endZ) > distances[nodeOf[edge]] + length * end) continue;
      if (here + Math.sqrt(startX * startX + startZ * startZ) > distances[nodeOf[next]] + length * (1 - start))
        continue;

      const cone = this.#cone;
      cone[Cone.lowX] = startX;
      cone[Cone.lowZ] = startZ;
      cone[Cone.highX] = endX;
      cone[Cone.highZ] = endZ;
      this.#addWindow(root, portals[edge], false);
    }
  }
}

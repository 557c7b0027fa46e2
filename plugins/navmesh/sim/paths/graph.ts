import { Place } from '../mesh/baked-mesh.ts';
import { findNearest, snapDistance } from '../mesh/locate.ts';
import type { Surface } from '../mesh/surface.ts';

/** A link, as numbers in an array. `from` and `to` are three each. */
export const Link = { from: 0, to: 3, twoWay: 6, arc: 7, entity: 8, length: 9 };

/** One end of a link that has both on the surface. */
export interface LinkEnd {
  place: Place;
  /** The node at the other end. */
  other: number;
  /** Whether an agent may come from there to here. */
  isExit: boolean;
  length: number;
  arc: number;
  entity: number;
}

/**
 * The points of a surface where a shortest path can turn, as numbered nodes: the polygons' corners, then the ends of links,
 * and last a spare one for a search's goal. It never changes.
 */
export class Graph {
  readonly surface: Surface;
  readonly cornerCount: number;
  readonly goalNode: number;
  readonly linkEnds: LinkEnd[] = [];
  /** By polygon: the nodes of the links' ends that are in it. */
  readonly linkNodesIn: (number[] | undefined)[];

  /** By edge: the node at its start. */
  readonly nodeOf: Int32Array;
  /** By edge: another that starts at the same node, or -1. */
  readonly nextAround: Int32Array;
  /** By corner: the first edge that starts there. */
  readonly firstAround: Int32Array;
  /** By corner: a unit vector away from the wall that juts out there; or 0, if none does. */
  readonly outX: Float64Array;
  readonly outZ: Float64Array;

  readonly #reachable: (Uint8Array | undefined)[] = [];

  constructor(surface: Surface, links: Float32Array) {
    const edges = surface.edgeCount;
    this.surface = surface;
    this.linkNodesIn = new Array<undefined>(surface.polygonCount).fill(undefined);
    this.nodeOf = new Int32Array(edges).fill(-1);
    this.nextAround = new Int32Array(edges).fill(-1);
    this.firstAround = new Int32Array(edges);
    this.outX = new Float64Array(edges);
    this.outZ = new Float64Array(edges);

    // Corners on walls come first, so that the walk round each starts at one wall and ends at the other.
    let corners = 0;
    for (const onWalls of [true, false]) {
      for (let edge = 0; edge < edges; edge++) {
        if (this.nodeOf[edge] >= 0 || surface.islands[surface.polygonOf[edge]] < 0) continue;
        if (!onWalls || surface.portals[edge] < 0) this.#addCorner(corners++, edge);
      }
    }
    this.cornerCount = corners;
    for (let at = 0; at < links.length; at += Link.length) this.#addLink(links.subarray(at, at + Link.length));
    this.goalNode = corners + this.linkEnds.length;
  }

  /** A 1 for each island that can be reached from this one. */
  reachableFrom(island: number): Uint8Array {
    return (this.#reachable[island] ??= this.#findReachable(island));
  }

  #findReachable(first: number): Uint8Array {
    const { islands, islandCount } = this.surface;
    const reached = new Set([first]);
    const flags = new Uint8Array(islandCount);
    for (const island of reached) {
      flags[island] = 1;
      for (const { place, other, isExit } of this.linkEnds) {
        const start = this.linkEnds[other - this.cornerCount].place;
        if (isExit && islands[start.polygon] === island) reached.add(islands[place.polygon]);
      }
    }
    return flags;
  }

  #addCorner(node: number, first: number): void {
    const { x, z, normalX, normalZ, nextEdges, firstEdges, polygonOf, portals } = this.surface;
    this.firstAround[node] = first;
    let incoming = first;
    for (let edge = first; edge >= 0; edge = this.nextAround[edge]) {
      this.nodeOf[edge] = node;
      incoming = (edge === firstEdges[polygonOf[edge]] ? firstEdges[polygonOf[edge] + 1] : edge) - 1;
      const across = portals[incoming];
      if (across < 0) break;
      for (let twin = firstEdges[across]; twin < firstEdges[across + 1]; twin++) {
        const end = nextEdges[twin];
        const isTwin = x[twin] === x[edge] && z[twin] === z[edge] && x[end] === x[incoming] && z[end] === z[incoming];
        if (isTwin && this.nodeOf[twin] < 0) this.nextAround[edge] = twin;
      }
    }
    if (portals[first] >= 0 || portals[incoming] >= 0) return;
    if (normalX[incoming] * normalZ[first] - normalZ[incoming] * normalX[first] >= -1e-9) return;
    // The sum of the walls' normals vanishes at a sharp corner, and that of their directions at a blunt one.
    const outX = normalZ[first] - normalZ[incoming] - normalX[first] - normalX[incoming];
    const outZ = normalX[incoming] - normalX[first] - normalZ[first] - normalZ[incoming];
    const length = Math.sqrt(outX * outX + outZ * outZ);
    this.outX[node] = outX / length;
    this.outZ[node] = outZ / length;
  }

  #addLink(link: Float32Array): void {
    const [from, to] = [Link.from, Link.to].map((at) => {
      const [point, place] = [{ x: link[at], y: link[at + 1], z: link[at + 2] }, new Place()];
      return findNearest(this.surface, point, snapDistance(this.surface), place) ? place : undefined;
    });
    if (!from || !to) return;
    const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
    const shared = { length: Math.sqrt(dx * dx + dy * dy + dz * dz), arc: link[Link.arc], entity: link[Link.entity] };
    const node = this.cornerCount + this.linkEnds.length;
    this.linkEnds.push(
      { place: from, other: node + 1, isExit: link[Link.twoWay] === 1, ...shared },
      { place: to, other: node, isExit: true, ...shared },
    );
    (this.linkNodesIn[from.polygon] ??= []).push(node);
    (this.linkNodesIn[to.polygon] ??= []).push(node + 1);
  }
}

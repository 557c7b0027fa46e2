import type { BakedMesh } from './baked-mesh.ts';
import { carve } from './carve.ts';

/**
 * A baked mesh with a set of obstacles cut into it: the polygons that agents walk on. It never changes. An edge belongs
 * to one polygon, so where two meet there are two edges.
 */
export class Surface {
  readonly mesh: BakedMesh;
  readonly polygonCount: number;
  readonly edgeCount: number;

  /** By polygon: its first edge. One more element holds the number of edges. */
  readonly firstEdges: Int32Array;
  /** By polygon: the baked one that it is a piece of. That one's number is its first piece's. */
  readonly sources: Int32Array;
  /** By polygon: the next piece of the same baked one, or -1. */
  readonly nextPieces: Int32Array;
  /** By polygon: a number that all share between which an agent can walk; or -1 under an obstacle. */
  readonly islands: Int32Array;
  readonly islandCount: number;

  /** By edge: where it starts. */
  readonly x: Float64Array;
  readonly z: Float64Array;
  /** By edge: its unit normal, which points out of the polygon. */
  readonly normalX: Float64Array;
  readonly normalZ: Float64Array;
  /** By edge: the one that starts at its end. */
  readonly nextEdges: Int32Array;
  readonly polygonOf: Int32Array;
  /** By edge: the polygon across it, or -1. */
  readonly neighbours: Int32Array;
  /** As `neighbours`, but -1 also if either polygon is under an obstacle. */
  readonly portals: Int32Array;

  constructor(mesh: BakedMesh, boxes: Float32Array) {
    const baked = mesh.data;
    const pieces = carve(mesh, boxes);
    let [polygons, edges] = [mesh.polygonCount, baked.neighbours.length];
    for (const [polygon, piece] of pieces) {
      edges += piece.edges.length;
      if (polygon < mesh.polygonCount) edges -= baked.firstEdges[polygon + 1] - baked.firstEdges[polygon];
      else polygons++;
    }
    this.mesh = mesh;
    this.polygonCount = polygons;
    this.edgeCount = edges;
    this.firstEdges = new Int32Array(polygons + 1);
    this.sources = new Int32Array(polygons);
    this.nextPieces = new Int32Array(polygons).fill(-1);
    this.islands = new Int32Array(polygons);
    this.x = new Float64Array(edges);
    this.z = new Float64Array(edges);
    this.normalX = new Float64Array(edges);
    this.normalZ = new Float64Array(edges);
    this.nextEdges = new Int32Array(edges);
    this.polygonOf = new Int32Array(edges);
    this.neighbours = new Int32Array(edges);
    this.portals = new Int32Array(edges);

    let edge = 0;
    const addEdge = (x: number, z: number, neighbour: number): void => {
      this.x[edge] = x;
      this.z[edge] = z;
      this.neighbours[edge++] = neighbour;
    };
    for (let polygon = 0; polygon < polygons; polygon++) {
      const piece = pieces.get(polygon);
      if (piece) for (const { x, z, neighbour } of piece.edges) addEdge(x, z, neighbour);
      else {
        for (let i = baked.firstEdges[polygon]; i < baked.firstEdges[polygon + 1]; i++) {
          addEdge(baked.corners[i * 2], baked.corners[i * 2 + 1], baked.neighbours[i]);
        }
      }
      this.firstEdges[polygon + 1] = edge;
      this.islands[polygon] = piece?.closed ? -1 : unvisited;
      const source = (this.sources[polygon] = piece?.source ?? polygon);
      if (source === polygon) continue;
      this.nextPieces[polygon] = this.nextPieces[source];
      this.nextPieces[source] = polygon;
    }
    this.#joinEdges();
    this.islandCount = this.#findIslands();
  }

  #joinEdges(): void {
    const { firstEdges, islands, x, z } = this;
    for (let polygon = 0; polygon < this.polygonCount; polygon++) {
      for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
        const next = edge + 1 < firstEdges[polygon + 1] ? edge + 1 : firstEdges[polygon];
        const dx = x[next] - x[edge];
        const dz = z[next] - z[edge];
        const length = Math.sqrt(dx * dx + dz * dz) || 1;
        const neighbour = this.neighbours[edge];
        this.nextEdges[edge] = next;
        this.polygonOf[edge] = polygon;
        this.normalX[edge] = dz / length;
        this.normalZ[edge] = -dx / length;
        this.portals[edge] = neighbour < 0 || islands[neighbour] === -1 || islands[polygon] === -1 ? -1 : neighbour;
      }
    }
  }

  #findIslands(): number {
    const { firstEdges, islands, portals } = this;
    const pending: number[] = [];
    let count = 0;
    for (let first = 0; first < this.polygonCount; first++) {
      if (islands[first] !== unvisited) continue;
      islands[first] = count;
      for (let polygon: number | undefined = first; polygon !== undefined; polygon = pending.pop()) {
        for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
          if (portals[edge] < 0 || islands[portals[edge]] !== unvisited) continue;
          islands[portals[edge]] = count;
          pending.push(portals[edge]);
        }
      }
      count++;
    }
    return count;
  }
}

const unvisited = -2;

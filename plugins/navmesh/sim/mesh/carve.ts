/** Cuts a mesh's polygons along the sides of obstacles, and closes the pieces that lie under them. */
import { boundsLength, Place, type BakedMesh } from './baked-mesh.ts';

/**
 * An obstacle, as numbers in an array: an upright box with its middle at (x, z), and one side along the unit vector
 * (axisX, axisZ).
 */
export const Box = { x: 0, z: 1, axisX: 2, axisZ: 3, halfAlong: 4, halfAcross: 5, bottom: 6, top: 7, length: 8 };

/** Where an edge starts, and the polygon across it or -1. */
export interface Edge {
  x: number;
  z: number;
  neighbour: number;
}

export interface Piece {
  edges: Edge[];
  /** The baked polygon that it is a part of. */
  source: number;
  closed: boolean;
}

/** How far a point is beyond one side of an obstacle. */
type Side = (point: Edge) => number;

/** A corner this near to a cut counts as on it, which keeps slivers out of the mesh. */
const snap = 1e-3;

/** Returns the polygons that differ from the baked ones. One that is cut keeps its number for a piece, and the others follow the last. */
export function carve(mesh: BakedMesh, boxes: Float32Array): Map<number, Piece> {
  const { firstEdges, corners, neighbours, radius, height, stepHeight } = mesh.data;
  const pieces = new Map<number, Piece>();
  const piecesOf = new Map<number, number[]>();
  const place = new Place();
  let count = mesh.polygonCount;

  function pieceAt(polygon: number): Piece {
    if (!pieces.has(polygon)) {
      const edges: Edge[] = [];
      for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
        edges.push({ x: corners[edge * 2], z: corners[edge * 2 + 1], neighbour: neighbours[edge] });
      }
      pieces.set(polygon, { edges, source: polygon, closed: false });
      piecesOf.set(polygon, [polygon]);
    }
    return pieces.get(polygon)!;
  }

  /** The neighbour's edges, and the place among them of the one that runs the other way along `edges[at]`. */
  function twinOf(edges: Edge[], at: number): [Edge[], number] | undefined {
    if (edges[at].neighbour < 0) return undefined;
    const others = pieceAt(edges[at].neighbour).edges;
    const end = after(edges, at);
    const twin = others.findIndex((other, i) => isSame(other, end) && isSame(after(others, i), edges[at]));
    return twin < 0 ? undefined : [others, twin];
  }

  /** Makes the part of a polygon that lies beyond a side into a polygon of its own. */
  function cutOff(polygon: number, side: Side): void {
    const piece = pieceAt(polygon);
    const { edges, source } = piece;
    if (!edges.some((edge) => side(edge) > snap) || !edges.some((edge) => side(edge) < -snap)) return;
    for (let at = edges.length - 1; at >= 0; at--) {
      const point = crossing(edges[at], after(edges, at), side);
      if (!point) continue;
      const twin = twinOf(edges, at);
      twin?.[0].splice(twin[1] + 1, 0, { ...point, neighbour: polygon });
      edges.splice(at + 1, 0, point);
    }
    // The ring is turned to start at the last corner before those that are beyond.
    const start = edges.findIndex((edge, at) => side(edge) <= snap && side(after(edges, at)) > snap);
    const ring = [...edges.slice(start), ...edges.slice(0, start)];
    const end = ring.findIndex((edge, at) => at > 0 && side(edge) <= snap);
    const beyond = [...ring.slice(0, end), { ...ring[end], neighbour: polygon }];
    const added = count++;
    for (let at = 0; at < end; at++) {
      const twin = twinOf(beyond, at);
      if (twin) twin[0][twin[1]].neighbour = added;
    }
    piece.edges = [...ring.slice(end), { ...ring[0], neighbour: added }];
    pieces.set(added, { edges: beyond, source, closed: false });
    piecesOf.get(source)!.push(added);
  }

  /** Whether an agent on this piece could meet the box: it is neither low enough to step on nor above its head. */
  function isBlocked({ edges, source, closed }: Piece, sides: Side[], bottom: number, top: number): boolean {
    if (closed) return false;
    const overlap = sides.reduce(clip, edges);
    if (!sides.every((side) => overlap.some((point) => side(point) < -snap))) return false;
    const heights = overlap.map(
      (point) => (mesh.setHeight(Object.assign(place, { x: point.x, z: point.z }), source), place.y),
    );
    return Math.min(...heights) < top - stepHeight && Math.max(...heights) > bottom - height;
  }

  for (let at = 0; at < boxes.length; at += Box.length) {
    const [x, z, axisX, axisZ, halfAlong, halfAcross, bottom, top] = boxes.subarray(at, at + Box.length);
    const [along, across] = [halfAlong + radius, halfAcross + radius];
    const sides = [1, -1].flatMap((sign): Side[] => [
      (point) => sign * ((point.x - x) * axisX + (point.z - z) * axisZ) - along,
      (point) => sign * ((point.z - z) * axisX - (point.x - x) * axisZ) - across,
    ]);
    const reach = Math.sqrt(along * along + across * across);
    for (const source of mesh.found.subarray(0, mesh.findNear(x, z, reach))) {
      const [left, , back, right, , front] = mesh.bounds.subarray(source * boundsLength);
      if (left > x + reach || right < x - reach || back > z + reach || front < z - reach) continue;
      for (const polygon of [...(piecesOf.get(source) ?? [source])]) {
        if (!isBlocked(pieceAt(polygon), sides, bottom, top)) continue;
        for (const side of sides) cutOff(polygon, side);
        pieceAt(polygon).closed = true;
      }
    }
  }
  return pieces;
}

const after = (edges: Edge[], at: number): Edge => edges[(at + 1) % edges.length];
const isSame = (a: Edge, b: Edge): boolean => a.x === b.x && a.z === b.z;

/** The rest of the edge from `a` to `b`, from where it crosses a side. */
function crossing(a: Edge, b: Edge, side: Side): Edge | undefined {
  const [from, to] = [side(a), side(b)];
  if (Math.min(from, to) >= -snap || Math.max(from, to) <= snap) return undefined;
  const share = from / (from - to);
  return { x: a.x + (b.x - a.x) * share, z: a.z + (b.z - a.z) * share, neighbour: a.neighbour };
}

function clip(points: Edge[], side: Side): Edge[] {
  const kept: Edge[] = [];
  points.forEach((point, at) => {
    const crossed = crossing(point, after(points, at), side);
    if (side(point) <= snap) kept.push(point);
    if (crossed) kept.push(crossed);
  });
  return kept;
}

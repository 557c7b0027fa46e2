/** Recast's method, through navcat: triangles become voxels, the walkable ones become regions, and those become polygons. */
import * as navcat from 'navcat';
import { portable } from 'triptych-engine/shared';
import { isAmount, maxAmount, refuse } from '../limits.ts';
import { encodeMesh, type MeshData } from '../mesh/format.ts';
import { withDefaults, type BakeOptions } from './options.ts';

export interface BakeInput {
  /** Three numbers for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle, anticlockwise as seen from the side that is walked on. */
  indices: ArrayLike<number>;
}

type Bounds = Parameters<typeof navcat.createHeightfield>[2];

/** Each cell is an object or more, so this many take about 2 GB. */
const maxCells = 8_000_000;
/** navcat has 13 bits for a height. */
const maxLayers = 8191;
const layersInAgent = 36;
const maxPolygonCorners = 6;

/** Bakes triangles into the bytes of a navigation mesh. The same triangles give the same bytes everywhere. */
export function bakeNavMesh(triangles: BakeInput, options: BakeOptions = {}): Uint8Array {
  const settings = withDefaults(options);
  const { radius, height, stepHeight, maxSlope, cellSize } = settings;
  checkTriangles(triangles);
  const areas = markWalkable(triangles, maxSlope);
  if (!areas.includes(navcat.WALKABLE_AREA)) {
    refuseEmpty(
      `none of its ${areas.length} triangles faces upward, at a slope of ${maxSlope.toFixed(2)} radians or less.`,
    );
  }

  const layer = height / layersInAgent;
  const bounds = measure(triangles, cellSize, layer);
  const [across, deep] = navcat.calculateGridSize([0, 0], bounds, cellSize);
  // The rise of a slope from one cell to the next must count as a step too.
  const climb = Math.ceil(Math.max(stepHeight, cellSize * portable.tan(maxSlope)) / layer - 1e-6);
  const context = navcat.BuildContext.create();
  const solid = navcat.createHeightfield(across, deep, bounds, cellSize, layer);
  navcat.rasterizeTriangles(context, solid, triangles.positions, triangles.indices, areas, climb);
  navcat.filterLowHangingWalkableObstacles(solid, climb);
  // This compares the cells on both sides of each, which on a narrow stair are two steps apart.
  navcat.filterLedgeSpans(solid, layersInAgent, climb * 2);
  navcat.filterWalkableLowHeightSpans(solid, layersInAgent);

  const open = navcat.buildCompactHeightfield(context, layersInAgent, climb, solid);
  const margin = Math.ceil(radius / cellSize - 1e-6);
  navcat.erodeWalkableArea(margin, open);
  navcat.buildDistanceField(open);
  navcat.buildRegions(context, open, 0, 4 * margin * margin, 400);
  const outlines = navcat.buildContours(context, open, 1.1, 64, navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  const polygons = navcat.buildPolyMesh(context, outlines, maxPolygonCorners);
  const heights = navcat.buildPolyMeshDetail(context, polygons, open, cellSize * 3, layer * 2);

  const failure = context.logs.find(({ type }) => type === navcat.BuildContextLogType.ERROR);
  if (failure) refuse(`The bake failed (${failure.message}). Try another \`cellSize\`.`, 'BAD_NAVMESH');
  if (polygons.nPolys === 0) {
    const size = [0, 1, 2].map((axis) => +(bounds[axis + 3] - bounds[axis]).toFixed(1));
    const agent = `an agent of radius ${radius} and height ${height}, whose highest step is ${stepHeight}`;
    refuseEmpty(`no floor has room for ${agent}. The level is ${size[0]} by ${size[2]} m, as seen from above.`);
  }
  return encodeMesh({ radius, height, stepHeight, ...readPolygons(polygons), ...readHeights(heights, layer) });
}

const refuseEmpty = (reason: string): never => refuse(`The bake is empty: ${reason}`, 'BAD_NAVMESH');

function checkTriangles({ positions, indices }: BakeInput): void {
  if (indices.length === 0) refuseEmpty('it was given no triangles.');
  let isValid = indices.length % 3 === 0;
  for (let i = 0; i < indices.length * 3 && isValid; i++)
    isValid = isAmount(positions[indices[(i / 3) | 0] * 3 + (i % 3)]);
  if (!isValid) refuse(`A bake needs whole triangles, of numbers within ±${maxAmount}.`, 'BAD_ARGUMENT');
}

/** navcat's own function for this calls `Math.cos`, whose last bit differs between browsers. */
function markWalkable({ positions: p, indices }: BakeInput, maxSlope: number): Uint8Array {
  const least = portable.cos(maxSlope) - 1e-6;
  return new Uint8Array(indices.length / 3).map((_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => indices[triangle * 3 + corner] * 3);
    const [ux, uy, uz, vx, vy, vz] = [b, c].flatMap((to) => [0, 1, 2].map((axis) => p[to + axis] - p[a + axis]));
    const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
    return y > least * Math.sqrt(x * x + y * y + z * z) ? navcat.WALKABLE_AREA : navcat.NULL_AREA;
  });
}

function measure({ positions, indices }: BakeInput, cellSize: number, layer: number): Bounds {
  const bounds = navcat.calculateMeshBounds([0, 0, 0, 0, 0, 0], positions, indices);
  // A floor at a round height then lies in the middle of a layer, and comes out exact.
  bounds[1] = (Math.floor(bounds[1] / layer) - 1.5) * layer;
  bounds[4] += layer;
  const [width, height, depth] = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]);
  if ((width / cellSize) * (depth / cellSize) > maxCells || height / layer > maxLayers) {
    const size = [width, height, depth].map((length) => length.toFixed(0)).join(' × ');
    const limit = `${maxCells} cells of ${cellSize} m, and ${Math.floor(maxLayers * layer)} m of height`;
    refuse(
      `A level of ${size} m is more than a bake's ${limit}. Leave out the scenery, or raise \`cellSize\`.`,
      'LIMIT_EXCEEDED',
    );
  }
  return bounds;
}

function readPolygons(mesh: navcat.PolyMesh): Pick<MeshData, 'firstEdges' | 'corners' | 'neighbours'> {
  const { vertices, bounds, cellSize, nVertices } = mesh;
  // Recast's polygons turn the other way.
  const rings = Array.from({ length: mesh.nPolys }, (_, polygon) =>
    mesh.polys
      .slice(polygon * maxPolygonCorners, (polygon + 1) * maxPolygonCorners)
      .filter((vertex) => vertex !== navcat.MESH_NULL_IDX)
      .reverse(),
  );
  const edges = rings.flatMap((ring, polygon) =>
    ring.map((from, at) => ({ polygon, from, to: ring[(at + 1) % ring.length] })),
  );
  const neighbours = new Int32Array(edges.length).fill(-1);
  const unpaired = new Map<number, number>();
  edges.forEach(({ polygon, from, to }, edge) => {
    const twin = unpaired.get(to * nVertices + from);
    if (twin === undefined) return void unpaired.set(from * nVertices + to, edge);
    unpaired.delete(to * nVertices + from);
    [neighbours[edge], neighbours[twin]] = [edges[twin].polygon, polygon];
  });
  return {
    firstEdges: runningTotals(rings.map((ring) => ring.length)),
    corners: new Float32Array(
      edges.flatMap(({ from }) => [0, 2].map((axis) => bounds[axis] + vertices[from * 3 + axis] * cellSize)),
    ),
    neighbours,
  };
}

function readHeights(detail: navcat.PolyMeshDetail, layer: number): Pick<MeshData, 'firstTriangles' | 'triangles'> {
  const [counts, numbers]: number[][] = [[], []];
  for (let polygon = 0; polygon < detail.nMeshes; polygon++) {
    const [firstVertex, , firstTriangle, count] = detail.meshes.slice(polygon * 4, polygon * 4 + 4);
    if (count === 0) refuse('The bake failed to find the heights of a polygon. Try another `cellSize`.', 'BAD_NAVMESH');
    counts.push(count);
    for (let i = 0; i < count * 3; i++) {
      const at = (firstVertex + detail.triangles[(firstTriangle + Math.floor(i / 3)) * 4 + (i % 3)]) * 3;
      // navcat gives the top of a floor's layer, and adds one more.
      numbers.push(
        detail.vertices[at],
        (Math.round(detail.vertices[at + 1] / layer - 1.5) + 0) * layer,
        detail.vertices[at + 2],
      );
    }
  }
  return { firstTriangles: runningTotals(counts), triangles: new Float32Array(numbers) };
}

function runningTotals(counts: number[]): Int32Array {
  const totals = new Int32Array(counts.length + 1);
  counts.forEach((count, at) => (totals[at + 1] = totals[at] + count));
  return totals;
}

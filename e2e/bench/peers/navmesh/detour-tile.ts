import { BakedMesh, boundsLength, Place } from '../../../../plugins/navmesh/sim/mesh/baked-mesh.ts';
import { decodeMesh } from '../../../../plugins/navmesh/sim/mesh/format.ts';

const maxCorners = 6;

/** Writes the engine's polygons as a tile of Detour's version 7 (see DetourNavMesh.h), so that both walk the very same mesh. */
export function toDetourTile(bytes: Uint8Array<ArrayBuffer>): Uint8Array {
  const mesh = new BakedMesh(decodeMesh(bytes, 'The mesh'));
  const { firstEdges, corners, neighbours, height, radius, stepHeight } = mesh.data;
  // Detour's polygons turn the other way. Each edge's start is a vertex.
  const rings = Array.from({ length: mesh.polygonCount }, (_, polygon) =>
    Array.from({ length: firstEdges[polygon + 1] - firstEdges[polygon] }, (_, at) => firstEdges[polygon + 1] - 1 - at),
  );
  const parts: ArrayBufferView[] = [];
  const padded = (values: number[]): number[] => Array.from({ length: maxCorners }, (_, at) => values[at] ?? 0);
  const extreme = (pick: typeof Math.min, at: number): number =>
    pick(...mesh.bounds.filter((_, i) => i % boundsLength === at));

  const [polygons, edges] = [rings.length, neighbours.length];
  const counts = [polygons, edges, edges, polygons, 0, edges - 2 * polygons, 0, 0, polygons];
  const bounds = [0, 1, 2, 3, 4, 5].map((at) => extreme(at < 3 ? Math.min : Math.max, at));
  parts.push(
    Int32Array.of(0x444e4156, 7, 0, 0, 0, 0, ...counts),
    Float32Array.of(height, radius, stepHeight, ...bounds, 1),
  );
  rings.forEach((ring, polygon) => {
    for (const edge of ring.toReversed()) {
      const place = Object.assign(new Place(), { x: corners[edge * 2], z: corners[edge * 2 + 1] });
      mesh.setHeight(place, polygon);
      parts.push(Float32Array.of(place.x, place.y, place.z));
    }
  });
  for (const ring of rings) {
    const across = ring.map((_, at) => neighbours[ring[(at + 1) % ring.length]] + 1);
    parts.push(Uint16Array.of(0, 0, ...padded(ring), ...padded(across), 1, ring.length));
  }
  // Room for the links, which Detour fills in. Then each polygon's heights, as a fan whose outer edges are flagged.
  parts.push(new Uint8Array(edges * 12));
  rings.forEach((ring, polygon) =>
    parts.push(Uint32Array.of(0, firstEdges[polygon] - 2 * polygon, (ring.length - 2) << 8)),
  );
  for (const { length } of rings) {
    for (let i = 2; i < length; i++)
      parts.push(Uint8Array.of(0, i - 1, i, +(i === 2) | 4 | (i === length - 1 ? 16 : 0)));
  }
  return Uint8Array.from(parts.flatMap(({ buffer }) => [...new Uint8Array(buffer)]));
}

/**
 * The bytes of a baked mesh: a header of 32-bit little-endian words, as `Word` lists them, and then the arrays of
 * `MeshData`, in the order of its fields.
 */
import { crc32 } from '@foxglove/crc';
import { isAmount, refuse } from '../limits.ts';

/** Convex polygons that meet edge to edge. Seen as (x, z), each has its inside to the left of its edges. */
export interface MeshData {
  /** The size of the agent that it was baked for. */
  radius: number;
  height: number;
  stepHeight: number;
  /** Each polygon's first edge, and then the number of edges. */
  firstEdges: Int32Array;
  /** The x and z where each edge starts. It ends where the polygon's next one starts. */
  corners: Float32Array;
  /** The polygon across each edge, or -1 at a wall. */
  neighbours: Int32Array;
  /** Each polygon's first triangle, and then the number of triangles. */
  firstTriangles: Int32Array;
  /** Nine numbers for each of the triangles that give the polygons their heights. */
  triangles: Float32Array;
}

const Word = {
  ...{ magic: 0, version: 1, checksum: 2, polygons: 3, edges: 4, triangles: 5 },
  ...{ radius: 6, height: 7, stepHeight: 8, arrays: 9 },
};
/** "TNAV". */
const magic = 0x56414e54;
const version = 1;

const checksumOf = (buffer: ArrayBuffer): number => crc32(new Uint8Array(buffer, Word.polygons * 4));
const lengthOf = (polygons: number, edges: number, triangles: number): number =>
  4 * (Word.arrays + 2 * (polygons + 1) + 3 * edges + 9 * triangles);

/** Tells one mesh's bytes from another's. */
export const checksumIn = ({ buffer, byteOffset }: Uint8Array): number =>
  new DataView(buffer, byteOffset).getUint32(Word.checksum * 4, true);

function viewArrays(buffer: ArrayBuffer): Omit<MeshData, 'radius' | 'height' | 'stepHeight'> {
  const [polygons, edges, triangles] = new Uint32Array(buffer, Word.polygons * 4, 3);
  let end = Word.arrays;
  const take = (length: number) => [buffer, ((end += length) - length) * 4, length] as const;
  return {
    firstEdges: new Int32Array(...take(polygons + 1)),
    corners: new Float32Array(...take(edges * 2)),
    neighbours: new Int32Array(...take(edges)),
    firstTriangles: new Int32Array(...take(polygons + 1)),
    triangles: new Float32Array(...take(triangles * 9)),
  };
}

export function encodeMesh(mesh: MeshData): Uint8Array {
  const counts = [mesh.firstEdges.length - 1, mesh.neighbours.length, mesh.triangles.length / 9] as const;
  const buffer = new ArrayBuffer(lengthOf(...counts));
  const words = new Uint32Array(buffer);
  words.set([magic, version, 0, ...counts]);
  new Float32Array(buffer).set([mesh.radius, mesh.height, mesh.stepHeight], Word.radius);
  for (const [name, array] of Object.entries(viewArrays(buffer))) array.set(mesh[name as 'corners']);
  words[Word.checksum] = checksumOf(buffer);
  return new Uint8Array(buffer);
}

/**
 * @param bytes They must fill their buffer, which the result keeps.
 * @param label What to call them in an error.
 */
export function decodeMesh({ buffer, length }: Uint8Array<ArrayBuffer>, label: string): MeshData {
  const fail = (reason: string): never => refuse(`${label} ${reason}`, 'BAD_NAVMESH');
  const words = new Uint32Array(buffer, 0, length >> 2);
  if (words[Word.magic] !== magic) fail('is not a navigation mesh. Make one with `triptych bake`.');
  if (words.length < Word.arrays) fail(`is cut short, at ${length} bytes.`);
  if (words[Word.version] !== version) {
    fail(
      `is a navigation mesh of version ${words[Word.version]}, and this engine reads version ${version}. Bake it again.`,
    );
  }
  const expected = lengthOf(words[Word.polygons], words[Word.edges], words[Word.triangles]);
  if (length < expected) fail(`is cut short, at ${length} of its ${expected} bytes.`);
  if (length > expected || words[Word.checksum] !== checksumOf(buffer)) fail('is damaged. Bake it again.');
  const [radius, height, stepHeight] = new Float32Array(buffer, Word.radius * 4, 3);
  const mesh = { radius, height, stepHeight, ...viewArrays(buffer) };
  return isConsistent(mesh) ? mesh : fail('has polygons that do not fit together. Bake it again.');
}

function isConsistent(mesh: MeshData): boolean {
  const { firstEdges, neighbours, firstTriangles, triangles } = mesh;
  const polygons = firstEdges.length - 1;
  const rises = (firsts: Int32Array, least: number, total: number): boolean =>
    firsts[polygons] === total && firsts.every((first, at) => (at ? first - firsts[at - 1] >= least : first === 0));
  return (
    polygons > 0 &&
    rises(firstEdges, 3, neighbours.length) &&
    rises(firstTriangles, 1, triangles.length / 9) &&
    neighbours.every((polygon) => polygon >= -1 && polygon < polygons) &&
    [[mesh.radius, mesh.height, mesh.stepHeight], mesh.corners, triangles].every((numbers) => numbers.every(isAmount))
  );
}

import type { Entity, Vec3 } from 'triptych-engine/shared';

type Point = Readonly<Vec3>;

export interface NavPath {
  /** Its start, each corner, and its end. A point that has a `link` is the start of that link. */
  points: (Vec3 & { link?: Entity })[];
  /** As seen from above, but for its links. */
  length: number;
  /** False if it ends short of where it was to go, at the nearest place that can be reached. */
  complete: boolean;
}

/**
 * What `world.use(navmesh)` gives. Points are in the world. A query sees an obstacle or a link from the moment that it is
 * spawned or moved, and none but `randomPoint` changes anything.
 */
export interface NavMeshApi {
  /** Gives the world its mesh, or another one: the name of a `bytes` asset, or the bytes themselves. Saves keep it. */
  setMesh(source: string | Uint8Array): void;
  /** The shortest path. There is none if `from` is off the mesh. */
  findPath(from: Point, to: Point): NavPath | undefined;
  /** The nearest place that an agent can stand, if it is within `maxDistance`, which is endless by default. */
  nearestPoint(point: Point, maxDistance?: number): Vec3 | undefined;
  /**
   * A place from `world.random()`, each as likely as any other. With `from`, it can be reached from there, and with a
   * `radius` too, it is no further than that as seen from above. There is none if `from` is off the mesh.
   */
  randomPoint(options?: { from?: Point; radius?: number }): Vec3 | undefined;
  /** Whether an agent can walk from one point to the other in a straight line, as seen from above. */
  canWalkStraight(from: Point, to: Point): boolean;
  /** The open polygons, the links that have both ends on them, and how many goals the last tick searched for. */
  stats(): { polygons: number; links: number; searches: number };
}

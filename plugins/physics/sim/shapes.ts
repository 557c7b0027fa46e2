import { vec3, type Entity, type Vec3 } from 'triptych-engine/shared';
import { heightfieldOfGrid, heightfieldOfRows, type Heightfield } from './heightfield.ts';
import { maxAmount, minExtent, refuse } from './limits.ts';
import { readVec3 } from './pose.ts';
import { rapier, type RawShape } from './rapier.ts';
import { freeing } from './rapier-world.ts';
import type { PhysicsState } from './state.ts';
import { Surfaces, type Surface } from './surfaces.ts';

/** What `Collider.shape` holds in its column. */
export const Shape = { box: 0, sphere: 1, capsule: 2, cylinder: 3, heightfield: 4, hull: 5, mesh: 6 } as const;

/** Rapier's flags that keep a sliding body from catching on the edges between triangles, from either side. */
const fixHeightfieldEdges = 1;
const fixMeshEdges = 656;
const deleteDegenerateTriangles = 32;

/** The gap that a character keeps from everything, inside its stated size. Its sweeps must not start in contact. */
export const characterSkin = 0.01;

const extent = (length: number): number => Math.min(maxAmount, Math.max(minExtent / 2, Math.abs(length)));

/** A box, sphere, capsule or cylinder that reaches `half` along each axis. A round one takes the largest of its radii. */
export function buildPrimitive(shape: number, half: Readonly<Vec3>): RawShape {
  const { RawShape } = rapier;
  const [x, y, z] = [extent(half.x), extent(half.y), extent(half.z)];
  const radius = Math.max(x, z);
  if (shape === Shape.box) return RawShape.cuboid(x, y, z);
  if (shape === Shape.cylinder) return RawShape.cylinder(y, radius);
  if (shape === Shape.sphere) return RawShape.ball(Math.max(radius, y));
  return y > radius ? RawShape.capsule(y - radius, radius) : RawShape.ball(radius);
}

/** Measures and builds the shapes of a world's colliders and characters, from their components. */
export class Shapes {
  readonly surfaces: Surfaces;
  readonly #heightsOf: (entity: Entity) => string;
  readonly #state: PhysicsState;
  readonly #heightfields = new Map<string, Heightfield>();
  /** The shapes that are dear to build, by what they were built from. It is emptied at each step. */
  readonly #built = new Map<string, RawShape>();
  readonly #half = vec3.create();

  constructor(state: PhysicsState) {
    this.#state = state;
    this.surfaces = new Surfaces(state);
    this.#heightsOf = state.tables.colliders.textOf('heights');
  }

  kindOf(entity: Entity): number {
    const { characters, colliders } = this.#state.tables;
    return characters.has(entity) ? Shape.capsule : colliders.columns.shape[entity];
  }

  /** How far a primitive reaches along each of its axes. */
  halfExtents(out: Vec3, entity: Entity, scale: Readonly<Vec3>): Vec3 {
    const { characters, colliders } = this.#state.tables;
    if (characters.has(entity)) {
      const radius = characters.columns.radius[entity] - characterSkin;
      return vec3.set(out, radius, this.#halfHeightOf(entity) - characterSkin, radius);
    }
    const { shape, size, radius, height } = colliders.columns;
    if (shape[entity] === Shape.box) vec3.scale(out, readVec3(out, size, entity * 3), 0.5);
    else
      vec3.set(
        out,
        radius[entity],
        shape[entity] === Shape.sphere ? radius[entity] : height[entity] / 2,
        radius[entity],
      );
    return vec3.set(out, out.x * scale.x, out.y * scale.y, out.z * scale.z);
  }

  /** Where the shape's origin is from the entity's, along the entity's axes. */
  offset(out: Vec3, entity: Entity, scale: Readonly<Vec3>): Vec3 {
    const { characters, colliders } = this.#state.tables;
    if (characters.has(entity)) return vec3.set(out, 0, this.#halfHeightOf(entity), 0);
    readVec3(out, colliders.columns.offset, entity * 3);
    if (this.kindOf(entity) === Shape.heightfield) vec3.add(out, out, this.heightfieldOf(entity).center);
    return vec3.set(out, out.x * scale.x, out.y * scale.y, out.z * scale.z);
  }

  /** The radius of a ball around the shape's origin that holds it. */
  reach(entity: Entity, scale: Readonly<Vec3>): number {
    const kind = this.kindOf(entity);
    if (kind === Shape.heightfield) return Infinity;
    if (kind < Shape.heightfield) return vec3.length(this.halfExtents(this.#half, entity, scale)) + minExtent;
    const largest = Math.max(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
    return this.surfaces.of(entity).reach * largest + minExtent;
  }

  /** Calls back with a collider's shape, which is valid only during the call. */
  use<Result>(entity: Entity, scale: Readonly<Vec3>, use: (shape: RawShape) => Result): Result {
    const kind = this.kindOf(entity);
    if (kind < Shape.heightfield)
      return freeing(buildPrimitive(kind, this.halfExtents(this.#half, entity, scale)), use);
    const size = kind === Shape.heightfield ? this.heightfieldSize(vec3.create(), entity, scale) : scale;
    const source =
      kind === Shape.heightfield
        ? this.#heightsOf(entity) || `geometry ${this.#gridOf(entity)}`
        : this.surfaces.of(entity).label;
    const key = `${kind} ${size.x} ${size.y} ${size.z} ${source}`;
    if (!this.#built.has(key)) this.#built.set(key, this.#build(kind, entity, size));
    return use(this.#built.get(key)!);
  }

  /** Frees the shapes that were kept. Rapier's colliders have their own references to those that they use. */
  clear(): void {
    if (this.#built.size === 0) return;
    for (const shape of this.#built.values()) shape.free();
    this.#built.clear();
  }

  /** Of the asset `heights`, or if that is empty, of the geometry. Throws if it is no grid. */
  heightfield(heights: string, geometry: string): Heightfield {
    const key = heights || `geometry ${geometry}`;
    if (!this.#heightfields.has(key)) {
      const { world } = this.#state.context;
      const field = heights
        ? heightfieldOfRows(world.asset(heights), heights)
        : heightfieldOfGrid(this.surfaces.ofGeometry(geometry), geometry);
      this.#heightfields.set(key, field);
    }
    return this.#heightfields.get(key)!;
  }

  heightfieldOf(entity: Entity): Heightfield {
    const heights = this.#heightsOf(entity);
    return this.heightfield(heights, heights ? '' : this.#gridOf(entity));
  }

  heightfieldSize(out: Vec3, entity: Entity, scale: Readonly<Vec3>): Vec3 {
    if (this.#heightsOf(entity)) readVec3(out, this.#state.tables.colliders.columns.size, entity * 3);
    else vec3.copy(out, this.heightfieldOf(entity).size);
    return vec3.set(out, out.x * scale.x, out.y * scale.y, out.z * scale.z);
  }

  /** A character that is wider than it is tall is a ball. */
  #halfHeightOf(character: Entity): number {
    const { radius, height } = this.#state.tables.characters.columns;
    return Math.max(radius[character], height[character] / 2);
  }

  #gridOf(entity: Entity): string {
    if (this.#state.tables.meshes.has(entity)) return this.surfaces.geometryOf(entity);
    return refuse(`Entity ${entity} has a Collider that is made from its Mesh, but no Mesh.`, 'MISSING_COMPONENT');
  }

  #build(kind: number, entity: Entity, size: Readonly<Vec3>): RawShape {
    if (kind === Shape.heightfield) return buildHeightfield(this.heightfieldOf(entity), size);
    return buildSolid(kind, this.surfaces.of(entity), size);
  }
}

/** A hull or a mesh. */
export function buildSolid(kind: number, { label, positions, indices }: Surface, size: Readonly<Vec3>): RawShape {
  const factors = [size.x, size.y, size.z].map((factor) => (factor < 0 ? -extent(factor) : extent(factor)));
  const points = new Float32Array(positions.length).map((_, at) => positions[at] * factors[at % 3]);
  const corners = new Uint32Array(indices);
  if (size.x * size.y * size.z < 0) corners.reverse();
  const shape =
    kind === Shape.hull
      ? buildHull(points)
      : rapier.RawShape.trimesh(points, corners, fixMeshEdges | deleteDegenerateTriangles);
  return shape ?? refuse(`${label} has no extent from which to make a collider.`);
}

/** Rapier takes no negative size, so a mirrored field has its heights in the other order. */
function buildHeightfield({ across, deep, heights }: Heightfield, size: Readonly<Vec3>): RawShape {
  const mirrored = heights.map((_, at) => {
    const [x, z] = [Math.floor(at / deep), at % deep];
    return heights[(size.x < 0 ? across - 1 - x : x) * deep + (size.z < 0 ? deep - 1 - z : z)] * size.y;
  });
  return freeing(new rapier.RawVector(extent(size.x), 1, extent(size.z)), (scale) =>
    rapier.RawShape.heightfield(deep - 1, across - 1, mirrored, scale, fixHeightfieldEdges),
  );
}

/** Rapier needs a volume. Points in a plane get the least thickness, and those on a line what it takes. */
function buildHull(points: Float32Array): RawShape | undefined {
  const { RawShape } = rapier;
  const thick = (by: number) => RawShape.convexHull(thickened(points, by));
  const reach = points.reduce((most, value) => Math.max(most, Math.abs(value)), minExtent);
  return (isFlat(points) ? thick(minExtent) : RawShape.convexHull(points)) ?? thick(reach / 100);
}

/** Whether the points all lie in one plane, or nearly. It spans them one direction at a time, by the farthest point. */
function isFlat(points: Float32Array): boolean {
  const first = readVec3(vec3.create(), points);
  const rest = Array.from({ length: points.length / 3 }, (_, i) => {
    const point = readVec3(vec3.create(), points, i * 3);
    return vec3.subtract(point, point, first);
  });
  for (let directions = 0; directions < 3; directions++) {
    const farthest = rest.reduce((best, point) => (vec3.length(point) > vec3.length(best) ? point : best));
    if (vec3.length(farthest) < minExtent) return true;
    const direction = vec3.normalize(vec3.create(), farthest);
    for (const point of rest) vec3.addScaled(point, point, direction, -vec3.dot(point, direction));
  }
  return false;
}

/** Each point as the six corners of a tiny octahedron, so that a hull of them has a volume. */
const thickened = (points: Float32Array, by: number): Float32Array =>
  Float32Array.from({ length: points.length * 6 }, (_, at) => {
    const [copy, axis] = [Math.floor(at / points.length), at % 3];
    return points[at % points.length] + (copy % 3 === axis ? (copy < 3 ? by : -by) : 0);
  });

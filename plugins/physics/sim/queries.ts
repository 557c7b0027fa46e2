import { quat, vec3, type Entity, type Quat, type Vec3 } from 'triptych-engine/shared';
import type { PhysicsApi, PhysicsHit, QueryFilter, QueryShape } from './api.ts';
import { createHit, type Caster, type Probe } from './caster.ts';
import { checkPoint, isAmount, maxAmount, refuse } from './limits.ts';
import { freeing, toRawRotation } from './rapier-world.ts';
import { buildPrimitive, Shape } from './shapes.ts';
import type { PhysicsState } from './state.ts';
import { checkFields } from './validate.ts';

type Cast = Parameters<PhysicsApi['raycast']>[0];

/** The api's queries: they check a game's arguments, and hand them to the `Caster`. */
export function createQueries(
  state: PhysicsState,
  caster: Caster,
): Pick<PhysicsApi, 'raycast' | 'shapecast' | 'overlap'> {
  const direction = vec3.create();
  const hit = createHit();
  let excluded: QueryFilter['exclude'];
  let mask = 0;

  function isExcluded(entity: Entity): boolean {
    return typeof excluded === 'number' ? excluded === entity : excluded!.includes(entity);
  }

  function accepts(entity: Entity): boolean {
    if (((state.groups[entity] >>> 16) & mask) === 0) return false;
    return excluded === undefined || !(isExcluded(entity) || isExcluded(state.ownerOf(entity) || entity));
  }

  function useFilter({ exclude, layers }: QueryFilter): void {
    if (layers !== undefined && !Array.isArray(layers)) refuse('`layers` must be a list of names.', 'BAD_ARGUMENT');
    if (exclude !== undefined && !Array.isArray(exclude) && !((exclude as number) <= state.context.capacity)) {
      refuse('`exclude` must be an entity, or a list of them. Resolve a ref first.', 'BAD_ARGUMENT');
    }
    excluded = exclude;
    mask = layers ? state.layers.peek(layers) : 0xffff;
    caster.accepts = accepts;
  }

  /** Sets `direction` and the filter, and returns the distance. */
  function prepare(cast: Cast): number {
    const { maxDistance = Infinity } = cast;
    checkPoint(cast.origin, 'origin');
    checkPoint(cast.direction, 'direction');
    if (vec3.length(cast.direction) === 0) refuse('`direction` must not be zero.', 'BAD_ARGUMENT');
    if (!(maxDistance >= 0)) refuse(`\`maxDistance\` must be 0 or more, not ${maxDistance}.`, 'BAD_ARGUMENT');
    vec3.normalize(direction, cast.direction);
    useFilter(cast);
    return Math.min(maxDistance, maxAmount);
  }

  function copyHit(out: PhysicsHit = createHit()): PhysicsHit {
    out.entity = hit.entity;
    out.distance = hit.distance;
    vec3.copy(out.point, hit.point);
    // From inside a collider there is no surface, and the way back is the most useful direction.
    if (vec3.length(hit.normal) > 0.5) vec3.copy(out.normal, hit.normal);
    else vec3.scale(out.normal, direction, -1);
    return out;
  }

  return {
    raycast: (ray, out) => (caster.ray(ray.origin, direction, prepare(ray), hit) ? copyHit(out) : undefined),
    shapecast(cast, out) {
      const distance = prepare(cast);
      const found = withProbe(cast, (probe) => caster.shape(probe, cast.origin, direction, distance, true, hit));
      return found ? copyHit(out) : undefined;
    },
    overlap(query) {
      const found: Entity[] = [];
      checkPoint(query.position, 'position');
      useFilter(query);
      withProbe(query, (probe) => caster.overlaps(probe, query.position, found));
      return found.sort((a, b) => a - b);
    },
  };
}

interface ProbeQuery {
  shape: QueryShape['shape'];
  size?: readonly [number, number, number];
  radius?: number;
  height?: number;
  rotation?: Readonly<Quat>;
}

/** Calls back with the shape that a query describes, which is valid only during the call. */
export function withProbe<Result>(query: ProbeQuery, use: (probe: Probe) => Result): Result {
  const { shape: name, size = [1, 1, 1], radius = 0.5, height = 1, rotation = quat.create() } = query;
  if (!(Shape[name] < Shape.heightfield))
    refuse("`shape` must be 'box', 'sphere', 'capsule' or 'cylinder'.", 'BAD_ARGUMENT');
  if (!Object.values(rotation).every(isAmount)) refuse('`rotation` must be a quaternion.', 'BAD_ARGUMENT');
  checkFields('Collider', { size, radius, height });
  const half: Vec3 =
    name === 'box'
      ? vec3.create(size[0] / 2, size[1] / 2, size[2] / 2)
      : vec3.create(radius, name === 'sphere' ? radius : height / 2, radius);
  checkPoint(half, 'size');
  return freeing(buildPrimitive(Shape[name], half), (shape) =>
    freeing(toRawRotation(quat.normalize(quat.create(), rotation)), (turn) =>
      use({ shape, rotation: turn, reach: vec3.length(half) }),
    ),
  );
}

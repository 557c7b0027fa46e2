import { quat, vec3, type Entity, type Vec3 } from 'triptych-engine/shared';
import type { PhysicsHit } from './api.ts';
import { Changed } from './changes.ts';
import { checkAmounts } from './limits.ts';
import { Pose, poseLength, readVec3 } from './pose.ts';
import type { RawRotation, RawShape, RawVector } from './rapier.ts';
import { freeing, toRawRotation } from './rapier-world.ts';
import { Shape, type Shapes } from './shapes.ts';
import type { PhysicsState } from './state.ts';

export const createHit = (): PhysicsHit => ({ entity: 0, point: vec3.create(), normal: vec3.create(), distance: 0 });

/** A shape to cast, and the radius of a ball that holds it. */
export interface Probe {
  shape: RawShape;
  rotation: RawRotation;
  reach: number;
}

/** The marks of a collider that Rapier has in another place or shape than the world does, or does not have at all. */
const stale = Changed.pose | Changed.transform | Changed.teleported | Changed.collider;

/**
 * Casts rays and shapes against the colliders as they are now, and changes nothing in Rapier. Its broad phase answers
 * for all that are as they were at the last step. Those that have changed since are tested one by one.
 */
export class Caster {
  /** Which entities count. Set it before each cast. */
  accepts: (entity: Entity) => boolean = () => true;
  readonly #state: PhysicsState;
  readonly #shapes: Shapes;
  readonly #values = new Float32Array(poseLength);
  readonly #pose = new Pose();
  readonly #offset = vec3.create();
  readonly #nowhere = vec3.create();

  constructor(state: PhysicsState, shapes: Shapes) {
    this.#state = state;
    this.#shapes = shapes;
  }

  /** `direction` has length 1. Returns whether something was hit, and then `hit` is the nearest. */
  ray(origin: Readonly<Vec3>, direction: Readonly<Vec3>, maxDistance: number, hit: PhysicsHit): boolean {
    const { rapier, colliders } = this.#state;
    const { broadPhase, narrowPhase, bodies, out } = rapier;
    const [from, along] = [rapier.vector(0, origin), rapier.vector(1, direction)];
    const found = broadPhase.castRayAndGetNormal(
      narrowPhase,
      bodies,
      rapier.colliders,
      from,
      along,
      maxDistance,
      true,
      0,
      null,
      null,
      null,
      this.#isCurrent,
    );
    hit.entity = found ? colliders.entityOf(found.colliderHandle()) : 0;
    hit.distance = found?.time_of_impact() ?? maxDistance;
    found?.normal(out);
    found?.free();
    readVec3(hit.normal, out);

    for (
      let i = this.#nextStale(0, origin, direction, hit.distance, 0);
      i >= 0;
      i = this.#nextStale(i + 1, origin, direction, hit.distance, 0)
    ) {
      const entity = this.#state.changes.entities[i];
      const nearer = this.#withStale(entity, (shape, at, turn) =>
        shape.castRayAndGetNormal(at, turn, from, along, hit.distance, true),
      );
      if (nearer && isNearer(entity, nearer.time_of_impact(), hit)) {
        nearer.normal(out);
        readVec3(hit.normal, out);
      }
      nearer?.free();
    }
    vec3.addScaled(hit.point, origin, direction, hit.distance);
    return hit.entity !== 0;
  }

  /** As `ray`. Unless `stopsAtOnce`, a collider that the shape starts in and is leaving does not count. */
  shape(
    probe: Probe,
    origin: Readonly<Vec3>,
    direction: Readonly<Vec3>,
    maxDistance: number,
    stopsAtOnce: boolean,
    hit: PhysicsHit,
  ): boolean {
    const { rapier, colliders } = this.#state;
    const { broadPhase, narrowPhase, bodies, out, zero } = rapier;
    const [from, along] = [rapier.vector(0, origin), rapier.vector(1, direction)];
    const found = broadPhase.castShape(
      narrowPhase,
      bodies,
      rapier.colliders,
      from,
      probe.rotation,
      along,
      probe.shape,
      0,
      maxDistance,
      stopsAtOnce,
      0,
      null,
      null,
      null,
      this.#isCurrent,
    );
    hit.entity = found ? colliders.entityOf(found.colliderHandle()) : 0;
    found?.getComponents(out);
    found?.free();
    hit.distance = found ? out[0] : maxDistance;
    readVec3(hit.point, out, 1);
    readVec3(hit.normal, out, 7);

    for (
      let i = this.#nextStale(0, origin, direction, hit.distance, probe.reach);
      i >= 0;
      i = this.#nextStale(i + 1, origin, direction, hit.distance, probe.reach)
    ) {
      const entity = this.#state.changes.entities[i];
      const nearer = this.#withStale(entity, (shape, at, turn) =>
        shape.castShape(at, turn, zero, probe.shape, from, probe.rotation, along, 0, hit.distance, stopsAtOnce),
      );
      nearer?.getComponents(out);
      nearer?.free();
      if (!nearer || !isNearer(entity, out[0], hit)) continue;
      // One shape's own cast answers in its own axes.
      const { position, rotation } = this.#pose;
      vec3.add(hit.point, position, vec3.rotate(hit.point, readVec3(hit.point, out, 1), rotation));
      vec3.rotate(hit.normal, readVec3(hit.normal, out, 7), rotation);
    }
    return hit.entity !== 0;
  }

  /** Adds to `found` the entities whose colliders overlap a shape, in no particular order. */
  overlaps(probe: Probe, position: Readonly<Vec3>, found: Entity[]): void {
    const { rapier } = this.#state;
    const { broadPhase, narrowPhase, bodies, colliders } = rapier;
    const here = rapier.vector(0, position);
    this.#found = found;
    broadPhase.intersectionsWithShape(
      narrowPhase,
      bodies,
      colliders,
      here,
      probe.rotation,
      probe.shape,
      this.#add,
      0,
      null,
      null,
      null,
      this.#isCurrent,
    );
    for (
      let i = this.#nextStale(0, position, this.#nowhere, 0, probe.reach);
      i >= 0;
      i = this.#nextStale(i + 1, position, this.#nowhere, 0, probe.reach)
    ) {
      const entity = this.#state.changes.entities[i];
      if (
        this.#withStale(entity, (shape, at, turn) => shape.intersectsShape(at, turn, probe.shape, here, probe.rotation))
      )
        found.push(entity);
    }
  }

  /** How deep a shape is in one entity's collider, or 0. `normal` gets the way out. */
  depthIn(entity: Entity, probe: Probe, position: Readonly<Vec3>, normal: Vec3): number {
    const { rapier, colliders, changes } = this.#state;
    const here = rapier.vector(0, position);
    const isStale = (changes.bits[entity] & stale) !== 0;
    if (isStale) this.#readPose(entity);
    const contact = isStale
      ? this.#withStale(entity, (shape, at, turn) => shape.contactShape(at, turn, probe.shape, here, probe.rotation, 0))
      : rapier.colliders.coContactShape(colliders.of(entity), probe.shape, here, probe.rotation, 0);
    contact?.getComponents(rapier.out);
    contact?.free();
    readVec3(normal, rapier.out, 7);
    return contact ? Math.max(0, -rapier.out[0]) : 0;
  }

  #found: Entity[] = [];

  readonly #add = (handle: number): boolean => this.#found.push(this.#state.colliders.entityOf(handle)) > 0;

  readonly #isCurrent = (handle: number): boolean => {
    const entity = this.#state.colliders.entityOf(handle);
    return entity !== 0 && (this.#state.changes.bits[entity] & stale) === 0 && this.accepts(entity);
  };

  /** The next place in the list of changes whose collider is stale and lies near a path, or -1. `#pose` gets its pose. */
  #nextStale(from: number, origin: Readonly<Vec3>, direction: Readonly<Vec3>, length: number, reach: number): number {
    const { changes, tables } = this.#state;
    for (let i = from; i < changes.count; i++) {
      const entity = changes.entities[i];
      if ((changes.bits[entity] & stale) === 0 || !(tables.colliders.has(entity) || tables.characters.has(entity)))
        continue;
      if (!this.accepts(entity)) continue;
      const { position, scale } = this.#readPose(entity);
      const offset = vec3.subtract(this.#offset, position, origin);
      vec3.addScaled(offset, offset, direction, -Math.max(0, Math.min(length, vec3.dot(offset, direction))));
      if (vec3.length(offset) <= reach + this.#shapes.reach(entity, scale)) return i;
    }
    return -1;
  }

  #readPose(entity: Entity): Pose {
    checkAmounts(this.#state.readWorldPose(entity, this.#values), 0, poseLength, entity, 'Transform');
    const { position, rotation, scale } = this.#pose.read(this.#values);
    if (this.#state.tables.characters.has(entity)) quat.set(rotation, 0, 0, 0, 1);
    vec3.add(position, position, vec3.rotate(this.#offset, this.#shapes.offset(this.#offset, entity, scale), rotation));
    return this.#pose;
  }

  /** Calls back with a stale collider's shape, at `#pose`. A mesh that has only moved is not built again. */
  #withStale<Result>(entity: Entity, use: (shape: RawShape, at: RawVector, turn: RawRotation) => Result): Result {
    const { rapier, colliders, changes, syncedColliders } = this.#state;
    const { position, rotation, scale } = this.#pose;
    const useAtPose = (shape: RawShape): Result =>
      freeing(toRawRotation(rotation), (turn) => use(shape, rapier.vector(2, position), turn));
    const isBuilt =
      colliders.has(entity) &&
      !(changes.bits[entity] & Changed.collider) &&
      this.#shapes.kindOf(entity) >= Shape.heightfield;
    if (isBuilt && vec3.distance(scale, readVec3(this.#offset, syncedColliders, entity * poseLength + 7)) === 0) {
      return freeing(rapier.colliders.coShape(colliders.of(entity)), useAtPose);
    }
    return this.#shapes.use(entity, scale, useAtPose);
  }
}

/** Takes a hit if it is nearer, or as near and of a lower entity, so that the order of the tests does not matter. */
function isNearer(entity: Entity, distance: number, hit: PhysicsHit): boolean {
  if (hit.entity !== 0 && (distance > hit.distance || (distance === hit.distance && entity > hit.entity))) return false;
  hit.entity = entity;
  hit.distance = distance;
  return true;
}

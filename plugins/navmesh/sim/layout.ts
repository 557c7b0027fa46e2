import { quat, vec3, type Entity } from 'triptych-engine/shared';
import type { SimPluginContext } from 'triptych-engine/sim';
import { NavLink, Obstacle } from '../components.ts';
import { isAmount, maxAmount, refuse } from './limits.ts';
import { Box } from './mesh/carve.ts';
import { Link } from './paths/graph.ts';
import { Pathfinder, type Layout } from './paths/pathfinder.ts';

/** Obstacles and links are measured in steps of this size, so that one that only trembles does not cut the mesh anew. */
const steps = { perMetre: 64, perUnit: 4096 };
/** Adding 0 turns -0 into 0. */
const round = (value: number, per = steps.perMetre): number => Math.round(value * per) / per + 0;

const noEdits: Omit<Layout, 'bytes'> = { boxes: new Float32Array(), links: new Float32Array() };

/** A world's mesh, with its obstacles and links as they are now. */
export class WorldLayout {
  /** The name of the asset that the mesh came from, if it did. */
  asset: string | undefined;
  #pathfinder: Pathfinder | undefined;
  readonly #context: SimPluginContext;
  readonly #obstacles;
  readonly #links;
  #boxNumbers = noEdits.boxes;
  #linkNumbers = noEdits.links;
  readonly #one = [0];
  readonly #pose = new Float64Array(10);
  readonly #rotation = quat.create();
  readonly #middle = vec3.create();
  readonly #halves = [vec3.create(), vec3.create(), vec3.create()];

  constructor(context: SimPluginContext) {
    this.#context = context;
    this.#obstacles = context.table(Obstacle).columns;
    this.#links = context.table(NavLink).columns;
  }

  /** What `current` or `setMesh` last gave. Obstacles and links may have changed since. */
  get last(): Pathfinder | undefined {
    return this.#pathfinder;
  }

  /** @param source The name of a `bytes` asset, or the bytes themselves. */
  setMesh(source: string | Uint8Array, edits = noEdits): Pathfinder {
    const asset = typeof source === 'string' ? source : undefined;
    const bytes = asset === undefined ? source : this.#context.world.asset(asset);
    const label = asset === undefined ? 'What `setMesh` was given' : `Asset "${asset}"`;
    if (!(bytes instanceof Uint8Array))
      refuse(`${label} must be bytes, as \`triptych bake\` writes them.`, 'BAD_NAVMESH');
    this.#pathfinder = Pathfinder.of({ bytes, boxes: edits.boxes, links: edits.links }, label);
    this.asset = asset;
    return this.#pathfinder;
  }

  /** The pathfinder for the obstacles and links as they are now. It is undefined if the world has no mesh. */
  current(): Pathfinder | undefined {
    if (!this.#pathfinder) return undefined;
    const { world } = this.#context;
    const obstacles = world.query(Obstacle);
    const links = world.query(NavLink);
    this.#boxNumbers = resize(this.#boxNumbers, obstacles.length * Box.length);
    this.#linkNumbers = resize(this.#linkNumbers, links.length * Link.length);
    for (let i = 0; i < obstacles.length; i++) this.#readBox(obstacles[i], i * Box.length);
    for (let i = 0; i < links.length; i++) this.#readLink(links[i], i * Link.length);
    if (this.#pathfinder.matches(this.#boxNumbers, this.#linkNumbers)) return this.#pathfinder;

    check(this.#boxNumbers, obstacles, 'Obstacle');
    check(this.#linkNumbers, links, 'NavLink');
    const { bytes } = this.#pathfinder.layout;
    return (this.#pathfinder = Pathfinder.of({ bytes, boxes: this.#boxNumbers, links: this.#linkNumbers }));
  }

  #readPose(entity: Entity): Float64Array {
    this.#one[0] = entity;
    this.#context.poses.read(this.#one, this.#pose);
    return this.#pose;
  }

  /** A box that is tipped over counts as the upright one that holds it. */
  #readBox(entity: Entity, at: number): void {
    const { size, offset } = this.#obstacles;
    const pose = this.#readPose(entity);
    const rotation = quat.normalize(this.#rotation, quat.set(this.#rotation, pose[3], pose[4], pose[5], pose[6]));
    const middle = vec3.set(this.#middle, pose[0], pose[1], pose[2]);
    const halves = this.#halves;
    let axisX = 1;
    let axisZ = 0;
    let longest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const half = vec3.set(halves[axis], +(axis === 0), +(axis === 1), +(axis === 2));
      vec3.scale(half, vec3.rotate(half, half, rotation), pose[7 + axis]);
      vec3.addScaled(middle, middle, half, offset[entity * 3 + axis]);
      vec3.scale(half, half, size[entity * 3 + axis] / 2);
      const length = Math.sqrt(half.x * half.x + half.z * half.z);
      if (length <= longest * 1.001) continue;
      longest = length;
      axisX = half.x / length;
      axisZ = half.z / length;
    }
    let along = 0;
    let across = 0;
    let up = 0;
    for (let axis = 0; axis < 3; axis++) {
      along += Math.abs(halves[axis].x * axisX + halves[axis].z * axisZ);
      across += Math.abs(halves[axis].z * axisX - halves[axis].x * axisZ);
      up += Math.abs(halves[axis].y);
    }
    const box = this.#boxNumbers;
    box[at + Box.x] = round(middle.x);
    box[at + Box.z] = round(middle.z);
    box[at + Box.axisX] = round(axisX, steps.perUnit);
    box[at + Box.axisZ] = round(axisZ, steps.perUnit);
    box[at + Box.halfAlong] = round(along);
    box[at + Box.halfAcross] = round(across);
    box[at + Box.bottom] = round(middle.y - up);
    box[at + Box.top] = round(middle.y + up);
  }

  #readLink(entity: Entity, at: number): void {
    const { to, twoWay, arc } = this.#links;
    const pose = this.#readPose(entity);
    const link = this.#linkNumbers;
    for (let axis = 0; axis < 3; axis++) {
      link[at + Link.from + axis] = round(pose[axis]);
      link[at + Link.to + axis] = round(to[entity * 3 + axis]);
    }
    link[at + Link.twoWay] = twoWay[entity];
    link[at + Link.arc] = round(arc[entity]);
    link[at + Link.entity] = entity;
  }
}

const resize = (numbers: Float32Array, length: number): Float32Array =>
  numbers.length === length ? numbers : new Float32Array(length);

/** Refuses what no setter has checked: a pose, or a value that a System wrote straight to a column. */
function check(numbers: Float32Array, entities: readonly Entity[], component: string): void {
  const each = numbers.length / entities.length;
  const at = numbers.findIndex((value, i) => !isAmount(value) && value !== entities[Math.floor(i / each)]);
  if (at < 0) return;
  refuse(
    `The ${component} of entity ${entities[Math.floor(at / each)]} has a size or a pose that is not within ±${maxAmount}.`,
  );
}

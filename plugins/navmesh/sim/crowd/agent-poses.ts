import { Transform, type Entity } from 'triptych-engine/shared';
import type { SimPluginContext, WorldPoses } from 'triptych-engine/sim';
import type { Place } from '../mesh/baked-mesh.ts';

/** Reads and writes agents' places and headings in the world: straight in the columns, unless they have a parent. */
export class AgentPoses {
  /** For `write`: the way to face, of any length, and the most to turn, in radians. */
  faceX = 0.5;
  faceZ = 0.5;
  maxTurn = 0.5;
  readonly #poses: WorldPoses;
  readonly #columns: WorldPoses['columns'];
  readonly #one = [0];
  readonly #pose = new Float32Array(10);

  /** Takes the `Transform` columns, which has other plugins watch them. So it is made only once there is an agent. */
  constructor({ world, poses }: SimPluginContext) {
    this.#poses = poses;
    this.#columns = world.columns(Transform);
  }

  read(entity: Entity, out: Place): void {
    const pose = this.#poses.parents[entity] === 0 ? undefined : this.#readPose(entity);
    out.x = pose ? pose[0] : this.#columns.x[entity];
    out.y = pose ? pose[1] : this.#columns.y[entity];
    out.z = pose ? pose[2] : this.#columns.z[entity];
  }

  write(entity: Entity, position: Place): void {
    const { x, y, z, qx, qy, qz, qw } = this.#columns;
    const isChild = this.#poses.parents[entity] !== 0;
    const pose = isChild ? this.#readPose(entity) : this.#pose;
    if (!isChild) {
      pose[3] = qx[entity];
      pose[4] = qy[entity];
      pose[5] = qz[entity];
      pose[6] = qw[entity];
    }
    this.#turn(pose);
    pose[0] = position.x;
    pose[1] = position.y;
    pose[2] = position.z;
    if (isChild) return this.#poses.write(this.#one, pose);
    x[entity] = pose[0];
    y[entity] = pose[1];
    z[entity] = pose[2];
    qx[entity] = pose[3];
    qy[entity] = pose[4];
    qz[entity] = pose[5];
    qw[entity] = pose[6];
  }

  #readPose(entity: Entity): Float32Array {
    this.#one[0] = entity;
    this.#poses.read(this.#one, this.#pose);
    return this.#pose;
  }

  /** A turn about Y is the sine and cosine of half its angle, which the direction gives with no trigonometry. */
  #turn(pose: Float32Array): void {
    const { faceX, faceZ, maxTurn } = this;
    const length = Math.sqrt(faceX * faceX + faceZ * faceZ);
    if (length < 1e-4 || maxTurn === 0) return;
    let sine = faceZ >= 0 ? faceX : length - faceZ;
    let cosine = faceZ >= 0 ? length + faceZ : faceX;
    const scale = (sine * pose[4] + cosine * pose[6] < 0 ? -1 : 1) / Math.sqrt(sine * sine + cosine * cosine);
    const bySine = sine * scale - pose[4];
    const byCosine = cosine * scale - pose[6];
    const chord = Math.sqrt(bySine * bySine + byCosine * byCosine);
    if (chord < 1e-4) return;
    const share = Math.min(1, maxTurn / 2 / chord);
    sine = pose[4] + bySine * share;
    cosine = pose[6] + byCosine * share;
    const norm = Math.sqrt(sine * sine + cosine * cosine);
    pose[3] = pose[5] = 0;
    pose[4] = sine / norm;
    pose[6] = cosine / norm;
  }
}

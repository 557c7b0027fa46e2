import { Float32BufferAttribute, MathUtils, Matrix4, Object3D, Quaternion, Vector3, type BufferGeometry } from 'three';
import { times } from './noise.ts';
import type { PaintedModel, Parts } from './painted-model.ts';
import type { Point } from './shapes.ts';

/** Each bone's place in the model at rest, and its parent, which comes before it. No bone is turned at rest. */
export type Skeleton = Record<string, [at: Point, parent?: string]>;

export type Bones = Record<string, Object3D>;

export interface Clip {
  seconds: number;
  /** Keyframes after the first; 16 by default. */
  steps?: number;
  /** Moves the bones from their rest, for a `phase` from 0 to 1. */
  pose(bones: Bones, phase: number): void;
}

/** Swings between -1 and 1, once in each cycle. */
export const wave = (cycles: number): number => Math.sin(cycles * 2 * Math.PI);

function restingBones(skeleton: Skeleton): Bones {
  const bones: Bones = {};
  for (const [name, [at, parent]] of Object.entries(skeleton)) {
    bones[name] = new Object3D();
    bones[name].position.set(...at);
    if (parent) bones[parent].attach(bones[name]);
  }
  return bones;
}

/** Ties a painted shape to a bone. Given several, from the top down, each vertex follows the two nearest in height. */
export function skinned(skeleton: Skeleton, chain: string | string[], shape: BufferGeometry): BufferGeometry {
  const names = [chain].flat();
  const joints = names.map((name) => Object.keys(skeleton).indexOf(name));
  const heights = names.map((name) => skeleton[name][0][1]);
  const { position } = shape.attributes;
  const [indices, weights]: number[][] = [[], []];
  for (let at = 0; at < position.count; at++) {
    const y = position.getY(at);
    const upper = Math.max(
      0,
      heights.findLastIndex((height) => height >= y),
    );
    const lower = Math.min(upper + 1, names.length - 1);
    const share = Math.max(0, MathUtils.inverseLerp(heights[upper], heights[lower], y));
    indices.push(joints[upper], share > 0 ? joints[lower] : 0, 0, 0);
    weights.push(1 - share, share, 0, 0);
  }
  shape.setAttribute('skinIndex', new Float32BufferAttribute(indices, 4));
  return shape.setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
}

/** Gives a bone a rotation in the model's space, whatever its parents do. */
export function orient(bone: Object3D, turn: Quaternion): void {
  bone.quaternion.copy(bone.parent!.getWorldQuaternion(new Quaternion()).invert().multiply(turn));
}

/** Bends a limb that hangs straight down at rest, to put its `end` at `target`, with its joint toward `pole`. */
export function reach(end: Object3D, target: Vector3, pole: Point): void {
  const [lower, upper] = [end.parent!, end.parent!.parent!];
  const [upperLength, lowerLength] = [lower.position.length(), end.position.length()];
  const way = target.clone().sub(upper.getWorldPosition(new Vector3()));
  const span = Math.min(way.length(), (upperLength + lowerLength) * 0.999);
  const hinge = new Vector3(...pole).cross(way.normalize()).normalize();
  const straight = new Matrix4().makeBasis(hinge, way.clone().negate(), way.clone().cross(hinge));
  // The law of cosines gives the angle between a bone and the line from one end of the limb to the other.
  const angleOf = (own: number, other: number) => Math.acos((own ** 2 + span ** 2 - other ** 2) / (2 * own * span));
  orient(upper, new Quaternion().setFromRotationMatrix(straight));
  upper.rotateX(-angleOf(upperLength, lowerLength));
  lower.rotation.set(angleOf(upperLength, lowerLength) + angleOf(lowerLength, upperLength), 0, 0);
}

/** Adds a figure to a model: its bones, a mesh of `skinned` parts, and its clips. */
export function addFigure(
  model: PaintedModel,
  name: string,
  skeleton: Skeleton,
  parts: Parts,
  clips: Record<string, Clip>,
): void {
  const { document, scene, floats, addChannel } = model.gltf;
  const rest = restingBones(skeleton);
  const nodes = new Map(Object.keys(skeleton).map((bone) => [bone, document.createNode(bone)]));
  const unbind = Object.values(skeleton).flatMap(([[x, y, z]]) => new Matrix4().makeTranslation(-x, -y, -z).elements);
  const skin = document.createSkin().setInverseBindMatrices(floats('MAT4', unbind));
  for (const [bone, node] of nodes) {
    const parent = skeleton[bone][1];
    (parent ? nodes.get(parent)! : scene).addChild(node.setTranslation(rest[bone].position.toArray()));
    skin.addJoint(node);
  }
  model.node(name, { mesh: model.mesh(name, parts) }).setSkin(skin);

  for (const [clipName, { seconds, steps = 16, pose }] of Object.entries(clips)) {
    const clip = document.createAnimation(clipName);
    const poses = times(steps + 1, () => restingBones(skeleton));
    poses.forEach((bones, step) => pose(bones, step / steps));
    for (const [bone, node] of nodes) {
      const keys = poses.map((bones) => bones[bone]);
      const rotations = keys.flatMap(({ quaternion }) => quaternion.toArray());
      addChannel(clip, node, 'rotation', seconds, rotations);
      for (const field of ['position', 'scale'] as const) {
        if (keys.every((key) => key[field].equals(rest[bone][field]))) continue;
        const values = keys.flatMap((key) => key[field].toArray());
        addChannel(clip, node, field === 'position' ? 'translation' : field, seconds, values);
      }
    }
  }
}

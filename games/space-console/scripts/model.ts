import type { Material, Node } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength } from '@gltf-transform/extensions';
import { dedup, meshopt, prune, weld } from '@gltf-transform/functions';
import { MeshoptEncoder } from 'meshoptimizer';
import { BufferGeometry, Color, Euler, Quaternion } from 'three';
import { mergeGeometries, toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { createGltf } from '../../common/scripts/gltf.ts';
import type { Point } from '../../common/scripts/shapes.ts';
import { makePlating } from './images.ts';

const paints = {
  hull: { color: 0xe6e9ee, metal: 0.25, rough: 0.42, plated: true, glow: 0 },
  accent: { color: 0xff5a14, metal: 0.2, rough: 0.38, plated: true, glow: 0 },
  frame: { color: 0x566072, metal: 0.6, rough: 0.42, plated: true, glow: 0 },
  glass: { color: 0x2f6fa8, metal: 1, rough: 0.24, plated: false, glow: 0 },
  solar: { color: 0x2a4fb0, metal: 0.6, rough: 0.35, plated: true, glow: 0 },
  plasma: { color: 0x46c8ff, metal: 0, rough: 1, plated: false, glow: 5 },
  lamp: { color: 0xffb866, metal: 0, rough: 1, plated: false, glow: 4 },
};

export type Paint = keyof typeof paints;
export type Piece = [paint: Paint, geometry: BufferGeometry];

/** Lays the plating on each triangle from the axis that it faces most. */
function projectUvs(geometry: BufferGeometry, tile: number): number[] {
  const { position, normal } = geometry.attributes;
  return Array.from({ length: position.count }, (_, at) => {
    const first = at - (at % 3);
    const facing = [0, 1, 2].map((axis) => Math.abs(normal.getComponent(first, axis)));
    const dropped = facing.indexOf(Math.max(...facing));
    return [0, 1, 2].filter((axis) => axis !== dropped).map((axis) => position.getComponent(at, axis) / tile);
  }).flat();
}

/** Starts a glTF file. @param tile The size of one repeat of the plating. */
export async function createModel(tile: number) {
  const { document, scene, floats, addChannel, toGlb } = createGltf();
  const plating = document
    .createTexture('plating')
    .setMimeType('image/png')
    .setImage(await makePlating());
  const strength = document.createExtension(KHRMaterialsEmissiveStrength);

  function material(paint: Paint): Material {
    const { color, metal, rough, plated, glow } = paints[paint];
    const { r, g, b } = new Color(color);
    const made = document.createMaterial(paint).setMetallicFactor(metal).setRoughnessFactor(rough);
    if (!glow) return made.setBaseColorFactor([r, g, b, 1]).setBaseColorTexture(plated ? plating : null);
    made.setExtension(strength.extensionName, strength.createEmissiveStrength().setEmissiveStrength(glow));
    return made.setBaseColorFactor([0, 0, 0, 1]).setEmissiveFactor([r, g, b]);
  }

  return {
    /** Adds a node that turns about `pivot`. Its pieces are merged into one primitive for each paint. */
    part(name: string, pieces: Piece[], pivot: Point = [0, 0, 0]): Node {
      const mesh = document.createMesh(name);
      for (const paint of new Set(pieces.map(([used]) => used))) {
        const bare = pieces
          .filter(([used]) => used === paint)
          .map(([, { index, attributes }]) =>
            new BufferGeometry().setIndex(index).setAttribute('position', attributes.position),
          );
        const merged = mergeGeometries(bare.map((piece) => toCreasedNormals(piece, 0.42)));
        const primitive = document.createPrimitive().setMaterial(material(paint));
        primitive.setAttribute('POSITION', floats('VEC3', merged.attributes.position.array));
        primitive.setAttribute('NORMAL', floats('VEC3', merged.attributes.normal.array));
        mesh.addPrimitive(primitive.setAttribute('TEXCOORD_0', floats('VEC2', projectUvs(merged, tile))));
      }
      const node = document.createNode(name).setTranslation(pivot).addChild(document.createNode().setMesh(mesh));
      scene.addChild(node);
      return node;
    },

    /** Adds a clip that turns each node through its Euler angles, at even steps. */
    clip(name: string, seconds: number, turns: [node: Node, angles: Point[]][]): void {
      const animation = document.createAnimation(name);
      for (const [node, angles] of turns) {
        const rotations = angles.flatMap((angle) => new Quaternion().setFromEuler(new Euler(...angle)).toArray());
        addChannel(animation, node, 'rotation', seconds, rotations);
      }
    },

    toGlb: () => toGlb(dedup(), prune(), weld(), meshopt({ encoder: MeshoptEncoder, level: 'medium' })),
  };
}

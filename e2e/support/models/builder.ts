import { Document, Logger, type GLTF, type Material, type Node, type Primitive } from '@gltf-transform/core';
import sharp from 'sharp';
import type { BufferGeometry } from 'three';

type Rgba = [number, number, number, number];
type Keys = [node: Node, path: GLTF.AnimationChannelTargetPath, times: number[], values: number[]];

const semantics = { position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0', tangent: 'TANGENT' };

/** A glTF document with one scene, and short ways to fill it. */
export function createBuilder() {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.WARN));
  const buffer = document.createBuffer();
  const scene = document.createScene();

  const accessor = (type: GLTF.AccessorType, array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const floats = (type: GLTF.AccessorType, values: ArrayLike<number>) => accessor(type, new Float32Array(values));

  return {
    document,
    scene,
    accessor,
    floats,

    material: (color: Rgba) =>
      document.createMaterial().setBaseColorFactor(color).setMetallicFactor(0).setRoughnessFactor(0.6),

    primitive(geometry: BufferGeometry, material: Material | null): Primitive {
      const primitive = document.createPrimitive().setMaterial(material);
      for (const [name, semantic] of Object.entries(semantics)) {
        const attribute = geometry.getAttribute(name);
        if (attribute)
          primitive.setAttribute(semantic, floats(`VEC${attribute.itemSize as 2 | 3 | 4}`, attribute.array));
      }
      return primitive.setIndices(geometry.index && accessor('SCALAR', new Uint16Array(geometry.index.array)));
    },

    /** A node in the scene, with a mesh of these primitives if there are any. */
    node(...primitives: Primitive[]): Node {
      const node = document.createNode();
      if (primitives.length > 0) node.setMesh(document.createMesh());
      for (const primitive of primitives) node.getMesh()!.addPrimitive(primitive);
      scene.addChild(node);
      return node;
    },

    async texture(colorAt: (x: number, y: number) => Rgba) {
      const pixels = Array.from({ length: 16 * 16 }, (_, at) => colorAt(at % 16, at >> 4)).flat();
      const image = sharp(Uint8Array.from(pixels), { raw: { width: 16, height: 16, channels: 4 } });
      return document
        .createTexture()
        .setMimeType('image/png')
        .setImage(await image.png().toBuffer());
    },

    clip(name: string, ...channels: Keys[]): void {
      const animation = document.createAnimation(name);
      for (const [node, path, times, values] of channels) {
        const type = path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3';
        const sampler = document
          .createAnimationSampler()
          .setInput(floats('SCALAR', times))
          .setOutput(floats(type, values));
        const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
        animation.addSampler(sampler).addChannel(channel);
      }
    },
  };
}

export type Builder = ReturnType<typeof createBuilder>;

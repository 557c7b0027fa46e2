import type { Mesh, Node, Primitive } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { dedup, reorder, weld } from '@gltf-transform/functions';
import { MeshoptEncoder } from 'meshoptimizer';
import { MathUtils, Triangle, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { createGltf } from './gltf.ts';
import { times } from './noise.ts';
import type { Point } from './shapes.ts';

/** Painted shapes, by the name of their material. */
export type Parts = Record<string, BufferGeometry[]>;

export interface NodeOptions {
  mesh?: Mesh;
  at?: Point;
  /** Radians about Y. */
  yaw?: number;
  extras?: Record<string, unknown>;
}

export type PaintedModel = ReturnType<typeof createPaintedModel>;

/** The indices of the triangles that have an area. A shape that ends in a point has some with none. */
function indicesOf({ index, attributes: { position } }: BufferGeometry): number[] {
  return times(index!.count / 3, (face) => times(3, (corner) => index!.getX(face * 3 + corner)))
    .filter(([a, b, c]) => new Triangle().setFromAttributeAndIndices(position, a, b, c).getArea() > 1e-9)
    .flat();
}

/**
 * Starts a glTF file whose meshes have vertex colours. They have no normals, and so are drawn with flat faces.
 *
 * @param precision Positions are rounded to this, a power of two, which leaves zeros that compress well.
 */
export function createPaintedModel(precision = 2 ** -10) {
  const gltf = createGltf();
  const { document, accessor, floats } = gltf;

  const materialNamed = (name: string) =>
    document
      .getRoot()
      .listMaterials()
      .find((made) => made.getName() === name) ?? document.createMaterial(name).setMetallicFactor(0);

  function primitive(material: string, shapes: BufferGeometry[]): Primitive {
    const merged = mergeGeometries(shapes);
    const { position, color, uv, skinIndex, skinWeight } = merged.attributes;
    const positions = position.array.map((value) => Math.round(value / precision) * precision);
    // Eight bits are too few for dark colours in linear light. Here the two bytes of a value are often alike.
    const colors = Uint16Array.from(color.array, (value) => {
      const steps = value < 0.06 ? 65_535 / 32 : 255;
      return Math.round((Math.round(MathUtils.clamp(value, 0, 1) * steps) / steps) * 65_535);
    });
    const made = document
      .createPrimitive()
      .setMaterial(materialNamed(material))
      .setIndices(accessor('SCALAR').setArray(new Uint32Array(indicesOf(merged))))
      .setAttribute('POSITION', floats('VEC3', positions))
      .setAttribute('COLOR_0', accessor('VEC3').setArray(colors).setNormalized(true));
    if (uv) made.setAttribute('TEXCOORD_0', floats('VEC2', uv.array));
    if (skinIndex) made.setAttribute('JOINTS_0', accessor('VEC4').setArray(new Uint8Array(skinIndex.array)));
    if (skinWeight) made.setAttribute('WEIGHTS_0', floats('VEC4', skinWeight.array));
    return made;
  }

  return {
    gltf,

    /** Makes a mesh with one primitive for each material. Several nodes can show it. */
    mesh(name: string, parts: Parts): Mesh {
      const mesh = document.createMesh(name);
      for (const [material, shapes] of Object.entries(parts)) mesh.addPrimitive(primitive(material, shapes));
      return mesh;
    },

    /** Adds a node to the scene's root. */
    node(name: string, { mesh, at = [0, 0, 0], yaw = 0, extras = {} }: NodeOptions = {}): Node {
      const node = document.createNode(name).setTranslation(at).setExtras(extras);
      gltf.scene.addChild(node.setRotation([0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)]).setMesh(mesh ?? null));
      return node;
    },

    /** `compress` is meshopt's, without the quantizing that would put a scale on each node. */
    toGlb({ compress = true } = {}): Promise<Uint8Array> {
      if (compress) document.createExtension(EXTMeshoptCompression).setRequired(true);
      return gltf.toGlb(weld(), reorder({ encoder: MeshoptEncoder }), dedup({ keepUniqueNames: true }));
    },
  };
}

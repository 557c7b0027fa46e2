import type { BufferGeometry, TypedArray } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { GltfContents, Primitive } from '../../../shared/assets/gltf-contents.ts';
import type { ModelData } from '../../../shared/assets/model-data.ts';
import type { DecodedPrimitive } from '../../../shared/assets/read-model/accessors.ts';
import { partsToRead, readModel } from '../../../shared/assets/read-model/read-model.ts';

// These are needed for every model and for nothing else, so they are one download.
export { createDeferredNodes } from './deferred-nodes.ts';
export { createModelParts } from './model-parts.ts';

/** three's names for the attributes that a mesh's shape depends on. */
const attributeNames = { POSITION: 'position', JOINTS_0: 'skinIndex', WEIGHTS_0: 'skinWeight' };

/** Reads what the sim knows of a model from the bytes that three's parser fetches and decodes, so that is done once. */
export function createModelReader(withTriangles: boolean) {
  let draco = new Map<Primitive, DecodedPrimitive>();
  let parts: ReturnType<typeof partsToRead>;

  return {
    plugin: (parser: GLTFParser): GLTFLoaderPlugin => ({
      name: 'triptych_model_data',
      // Before three makes its meshes, which rewrites their skin weights.
      async beforeRoot() {
        parts = partsToRead(parser.json as GltfContents, withTriangles);
        const geometries = await parser.loadGeometries(parts.draco as never);
        draco = new Map(parts.draco.map((primitive, at) => [primitive, copyShape(geometries[at])]));
      },
    }),

    async read(parser: GLTFParser): Promise<ModelData> {
      const loads = parts.views.map(async (index) => {
        const bytes = (await parser.getDependency('bufferView', index)) as ArrayBuffer;
        return [index, new Uint8Array(bytes)] as const;
      });
      const views = new Map(await Promise.all(loads));
      const contents = parser.json as GltfContents;
      const model = readModel(
        { contents, view: (index) => views.get(index)!, decodeDraco: (primitive) => draco.get(primitive)! },
        withTriangles,
      );
      draco.clear();
      return model;
    },
  };
}

function copyShape(geometry: BufferGeometry): DecodedPrimitive {
  const attributes: Record<string, TypedArray> = {};
  for (const [semantic, name] of Object.entries(attributeNames)) {
    if (!geometry.hasAttribute(name)) continue;
    const { array, count, itemSize } = geometry.getAttribute(name);
    // three pads each vertex to a multiple of four bytes.
    const stride = array.length / count;
    attributes[semantic] = new Float32Array(count * itemSize).map(
      (_, at) => array[Math.floor(at / itemSize) * stride + (at % itemSize)],
    );
  }
  return { attributes, indices: new Uint32Array(geometry.index?.array ?? []) };
}

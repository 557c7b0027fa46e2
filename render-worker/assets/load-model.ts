import { InstancedMesh, SkinnedMesh, type Mesh, type Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { failAsset } from '../../shared/assets/fetch-asset.ts';
import { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { LoadContext, Loaded } from './asset-store.ts';
import { reasonOf } from './decode-image.ts';
import type { Decoders } from './decoders.ts';
import { createModelFiles, type ModelFiles } from './model-files.ts';
import { materialsOn, texturesOn } from './object-textures.ts';
import { readGltf } from './read-gltf.ts';

export async function loadModel(url: string, context: LoadContext): Promise<Loaded<GLTF>> {
  const files = createModelFiles(url, context);
  try {
    const gltf = await parse(url, files, context.decoders);
    await files.checkImages();
    return {
      value: gltf,
      facts: { clips: gltf.animations.map(({ name, duration }) => ({ name, duration })) },
      dispose() {
        for (const scene of gltf.scenes) scene.traverse(disposeObject);
        files.dispose();
      },
    };
  } catch (cause) {
    files.dispose();
    context.signal.throwIfAborted();
    if (cause instanceof TriptychError) throw cause;
    return failAsset(url, `it could not be read as glTF (${reasonOf(cause)}).`, cause);
  }
}

async function parse(url: string, files: ModelFiles, decoders: Decoders): Promise<GLTF> {
  const [bytes, { GLTFLoader }] = await Promise.all([files.fetchModel(), import('three/addons/loaders/GLTFLoader.js')]);
  const { extensionsUsed = [], extensionsRequired = [] } = readGltf(url, bytes);
  // The files decode every image. three only has to believe that it can, to choose the KTX2 ones.
  const loader = new GLTFLoader().register(files.plugin).setKTX2Loader({} as KTX2Loader);

  loader.register((parser) => ({
    name: 'triptych_required',
    beforeRoot() {
      // three would warn, and draw it wrongly.
      const unknown = extensionsRequired.find((name) => !parser.extensions[name]);
      return unknown ? failAsset(url, `it needs ${unknown}, which three.js lacks. Export it without.`) : null;
    },
  }));
  if (extensionsUsed.some((name) => name.endsWith('_meshopt_compression'))) {
    const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
    await MeshoptDecoder.ready.catch((cause: unknown) =>
      failAsset(
        url,
        "its meshopt decoder did not start. A Content-Security-Policy must have script-src 'wasm-unsafe-eval'.",
        cause,
      ),
    );
    loader.setMeshoptDecoder(MeshoptDecoder);
  }
  if (!extensionsUsed.includes('KHR_draco_mesh_compression')) return loader.parseAsync(bytes, '');
  return decoders.withDraco((draco) => loader.setDRACOLoader(draco).parseAsync(bytes, ''));
}

function disposeObject(object: Object3D): void {
  if (object instanceof SkinnedMesh) object.skeleton.dispose();
  if (object instanceof InstancedMesh) object.dispose();
  (object as Partial<Mesh>).geometry?.dispose();
  for (const resource of [...texturesOn(object), ...materialsOn(object)]) resource.dispose();
}

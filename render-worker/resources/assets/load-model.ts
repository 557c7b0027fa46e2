import { InstancedMesh, Material, SkinnedMesh, type Mesh, type Object3D } from 'three';
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { AssetFacts } from '../../../shared/assets/assets.ts';
import { failAsset } from '../../../shared/assets/fetch-asset.ts';
import { buffersOfClips, readClips } from '../../../shared/assets/gltf-clips.ts';
import type { GltfContents } from '../../../shared/assets/gltf-contents.ts';
import { ignoredExtensions } from '../../../shared/assets/gltf-extensions.ts';
import { readMaterialNames } from '../../../shared/assets/gltf-materials.ts';
import { readGltf } from '../../../shared/assets/read-gltf.ts';
import { TriptychError } from '../../../shared/errors/triptych-error.ts';
import type { PartOf } from './model-parts.ts';
import type { LoadContext, Loaded } from './asset-store.ts';
import { reasonOf } from './decode-image.ts';
import type { Decoders } from './decoders.ts';
import { createModelFiles } from './model-files.ts';
import { materialsOn, texturesOn } from './object-textures.ts';

export interface LoadedModel {
  file: GLTF;
  partOf: PartOf;
}

export async function loadModel(url: string, context: LoadContext): Promise<Loaded<LoadedModel>> {
  const files = createModelFiles(url, context);
  try {
    const [bytes, { createDeferredNodes, createModelReader, createModelParts }] = await Promise.all([
      files.fetchModel(),
      import('./model-reader.ts'),
      // It is asked for here so that it downloads beside the model.
      import('three/addons/loaders/GLTFLoader.js'),
    ]);
    const reader = createModelReader(context.withTriangles ?? false);
    const deferred = createDeferredNodes();
    const gltf = await parse(url, bytes, [files.plugin, reader.plugin, deferred.plugin], context.decoders);
    const [clips, model] = await Promise.all([measureClips(gltf), reader.read(gltf.parser), files.checkImages()]);
    return {
      value: { file: deferred.complete(gltf), partOf: await createModelParts(gltf, model.meshes) },
      facts: { model, clips, materials: nameMaterials(gltf) },
      dispose() {
        for (const root of [...gltf.scenes, ...deferred.meshes.values()]) root.traverse(disposeObject);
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

async function parse(
  url: string,
  bytes: ArrayBuffer,
  plugins: ((parser: GLTFParser) => GLTFLoaderPlugin)[],
  decoders: Decoders,
): Promise<GLTF> {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const { extensionsUsed = [] } = readGltf(url, new Uint8Array(bytes)).contents;
  // A plugin decodes every image. The stub KTX2 loader only makes three choose a model's KTX2 images.
  const loader = new GLTFLoader().setKTX2Loader({} as KTX2Loader);
  for (const plugin of plugins) loader.register(plugin);

  // three warns of a required extension unless a plugin has its name.
  for (const name of ignoredExtensions) loader.register(() => ({ name }));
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

/** Gives three's clips the lengths that the sim goes by. three counts only the channels that it plays. */
async function measureClips({ parser, animations }: GLTF): Promise<AssetFacts['clips']> {
  const contents = parser.json as GltfContents;
  const buffers = Array.from(buffersOfClips(contents), async (index) => {
    const bytes = (await parser.getDependency('buffer', index)) as ArrayBuffer;
    return [index, new Uint8Array(bytes)] as const;
  });
  const clips = readClips(contents, new Map(await Promise.all(buffers)));
  clips.forEach(({ duration }, index) => (animations[index].duration = duration));
  return clips;
}

/** Gives three's materials the names that the sim knows them by, and returns those. */
function nameMaterials({ parser }: GLTF): string[] {
  const names = readMaterialNames(parser.json as GltfContents);
  for (const [object, source] of parser.associations) {
    if (object instanceof Material && source?.materials !== undefined) object.name = names[source.materials];
  }
  return names;
}

function disposeObject(object: Object3D): void {
  if (object instanceof SkinnedMesh) object.skeleton.dispose();
  if (object instanceof InstancedMesh) object.dispose();
  (object as Partial<Mesh>).geometry?.dispose();
  for (const resource of [...texturesOn(object), ...materialsOn(object)]) resource.dispose();
}

import { Mesh } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { failAsset, fetchAsset } from '../../shared/assets/fetch-asset.ts';
import type { LoadContext, Loaded } from './asset-store.ts';

export async function loadModel(url: string, { signal, onBytes }: LoadContext): Promise<Loaded<GLTF>> {
  const [bytes, { GLTFLoader }] = await Promise.all([
    fetchAsset(url, signal, onBytes),
    import('three/addons/loaders/GLTFLoader.js'),
  ]);
  const gltf = await new GLTFLoader()
    .parseAsync(bytes, url.slice(0, url.lastIndexOf('/') + 1))
    .catch((cause: unknown) => failAsset(url, `it is damaged, or not glTF (${String(cause)}).`, cause));
  return {
    value: gltf,
    facts: { clips: gltf.animations.map(({ name, duration }) => ({ name, duration })) },
    dispose: () => gltf.scene.traverse((object) => object instanceof Mesh && object.geometry.dispose()),
  };
}

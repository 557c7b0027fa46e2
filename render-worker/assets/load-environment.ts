import { EquirectangularReflectionMapping, type Texture } from 'three';
import { failAsset, fetchAsset } from '../../shared/assets/fetch-asset.ts';
import type { LoadContext, Loaded } from './asset-store.ts';

export async function loadEnvironment(url: string, { signal, onBytes }: LoadContext): Promise<Loaded<Texture>> {
  const [bytes, { HDRLoader }] = await Promise.all([
    fetchAsset(url, signal, onBytes),
    import('three/addons/loaders/HDRLoader.js'),
  ]);
  try {
    const texture = new HDRLoader().createDataTexture(bytes);
    texture.mapping = EquirectangularReflectionMapping;
    return { value: texture, dispose: () => texture.dispose() };
  } catch (cause) {
    return failAsset(url, 'it is damaged, or not an HDR image.', cause);
  }
}

import { Texture } from 'three';
import { failAsset, fetchAsset } from '../../shared/assets/fetch-asset.ts';
import type { LoadContext, Loaded } from './asset-store.ts';
import { createTextureVariants, type TextureVariants } from './texture-variants.ts';

export async function loadTexture(url: string, { signal, onBytes }: LoadContext): Promise<Loaded<TextureVariants>> {
  const file = new Blob([await fetchAsset(url, signal, onBytes)]);
  // WebGL ignores its own unpack settings for bitmaps, so the flip is asked for here.
  const options = { imageOrientation: 'flipY', premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const bitmap = await createImageBitmap(file, options).catch((cause: unknown) =>
    failAsset(url, 'it is damaged, or not an image that this browser reads.', cause),
  );
  const texture = createTextureVariants(Object.assign(new Texture(bitmap), { flipY: false }));
  return {
    value: texture,
    dispose() {
      texture.dispose();
      bitmap.close();
    },
  };
}

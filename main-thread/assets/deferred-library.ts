import type { Platform } from '../threads/platform.ts';
import type { AssetLease, AssetLibrary, LoadAsset } from './asset-library.ts';

/** An asset library whose code is downloaded when the first scene with assets is loaded. */
export function createDeferredLibrary({ extras, assetBase, clock }: Platform, load: LoadAsset): AssetLibrary {
  let library: AssetLibrary | undefined;

  const start: AssetLibrary['lease'] = (sources, onProgress) =>
    (library ??= extras.get('assets')!.createAssetLibrary(assetBase, clock, load)).lease(sources, onProgress);

  return {
    lease(sources, onProgress) {
      if (extras.get('assets')) return start(sources, onProgress);
      let lease: AssetLease | undefined;
      let released = false;
      return {
        loaded: extras.load('assets').then(() => (released ? {} : (lease = start(sources, onProgress)).loaded)),
        release() {
          released = true;
          lease?.release();
        },
      };
    },
  };
}

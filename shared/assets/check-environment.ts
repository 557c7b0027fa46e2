import type { EnvironmentSettings } from '../components/drawing.ts';
import type { SceneAssets } from './assets.ts';
import { findAsset } from './find-asset.ts';

/** Throws if an `Environment` names an image that the scene lacks. */
export function checkEnvironmentImages({ background, light }: EnvironmentSettings, assets: SceneAssets): void {
  if (background && typeof background === 'object' && 'image' in background) {
    findAsset(assets, background.image, 'environment');
  }
  if (light) findAsset(assets, light.image, 'environment');
}

import { fail, listNames } from '../errors/triptych-error.ts';
import type { AssetKind, LoadedAsset, SceneAssets } from './assets.ts';

/** Throws unless the scene has an asset of this name and kind. */
export function findAsset(assets: SceneAssets, name: string, kind: AssetKind): LoadedAsset {
  if (Object.hasOwn(assets, name) && assets[name].kind === kind) return assets[name];
  const known = listNames(Object.keys(assets).filter((other) => assets[other].kind === kind));
  return fail('UNKNOWN_ASSET', `The scene's \`assets\` have no ${kind} "${name}". Those of that kind: ${known}.`);
}

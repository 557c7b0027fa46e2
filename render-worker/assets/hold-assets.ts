import type { SceneAssets } from '../../shared/assets/assets.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import type { WorldPart } from '../stage/world-part.ts';
import type { AssetStore } from './asset-store.ts';

/** Keeps a world's assets for as long as it can be drawn. They never change. */
export function holdAssets(frame: Frame, key: string, store: AssetStore): WorldPart {
  let release: (() => void) | undefined;

  return {
    moving: false,
    update() {
      release ??= store.hold(frame.value(key) as SceneAssets);
      return false;
    },
    prepare() {},
    dispose: () => release?.(),
  };
}

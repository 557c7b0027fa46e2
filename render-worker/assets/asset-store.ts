import type { Texture, WebGLRenderer } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { AssetFacts, AssetRequest, OnBytes } from '../../shared/assets/assets.ts';
import { loadEnvironment } from './load-environment.ts';
import { loadModel } from './load-model.ts';
import { loadTexture } from './load-texture.ts';

interface AssetValues {
  model: GLTF;
  texture: Texture;
  environment: Texture;
}

export interface Loaded<Value> {
  value: Value;
  facts?: AssetFacts;
  dispose(): void;
}

export interface LoadContext {
  renderer: WebGLRenderer;
  signal: AbortSignal;
  onBytes: OnBytes;
}

/** The files that main has asked for. Main counts their users; here each is only loaded, lent and freed. */
export interface AssetStore {
  load(request: AssetRequest, onBytes: OnBytes): Promise<AssetFacts>;
  /** Also cancels a load. */
  release(id: number): void;
  /** `undefined` once released, which can come a frame before the world that used it is gone. */
  get<Kind extends keyof AssetValues>(id: number, kind: Kind): AssetValues[Kind] | undefined;
}

const loaders = { model: loadModel, texture: loadTexture, environment: loadEnvironment };

export function createAssetStore(renderer: WebGLRenderer): AssetStore {
  const entries = new Map<number, { kind: string; controller: AbortController; loaded?: Loaded<unknown> }>();

  return {
    async load({ id, kind, url }, onBytes) {
      const controller = new AbortController();
      entries.set(id, { kind, controller });
      const loaded = await loaders[kind](url, { renderer, signal: controller.signal, onBytes });
      if (controller.signal.aborted) loaded.dispose();
      else entries.set(id, { kind, controller, loaded });
      return loaded.facts ?? {};
    },
    release(id) {
      const entry = entries.get(id);
      entries.delete(id);
      entry?.controller.abort();
      entry?.loaded?.dispose();
    },
    get(id, kind) {
      const entry = entries.get(id);
      return entry?.kind === kind ? (entry.loaded?.value as never) : undefined;
    },
  };
}

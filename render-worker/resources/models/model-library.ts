import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { SceneAssets } from '../../../shared/assets/assets.ts';
import type { Frame } from '../../../shared/frames/frame.ts';
import type { Deformer, DeformerOf } from '../../api/deformer.ts';
import type { AssetStore } from '../assets/asset-store.ts';
import type { Instancing } from '../instancing/instancing.ts';
import type { Renderable } from '../renderables.ts';
import { flattenModel, type BakedModels } from './flatten-model.ts';
import { createModelClone, type ModelClone } from './model-clone.ts';
import { hasSkin, primitivesOf } from './primitives.ts';

/** One world's models. A flattened one lasts as long as the world, so that a batch can come and go at no cost. */
export interface ModelLibrary {
  /** A function that clones a model, unless it has been released or has no scene to show. */
  cloner(name: string): (() => ModelClone) | undefined;
  /** The renderables that draw a model by instancing, or `undefined` if each of its entities needs a clone. */
  renderables(name: string, deformerOf?: DeformerOf): readonly Renderable[] | undefined;
  /**
   * From now on, the skinned and the deformed copies of each model that has a node of this name need clones, so that
   * the node can be found in the scene. With no name, those of every model do. Returns whether that is news.
   */
  exposeNodes(node?: string): boolean;
  dispose(): void;
}

export function createModelLibrary(
  frame: Frame,
  key: string,
  assets: AssetStore,
  instancing: Instancing,
  baked: BakedModels,
): ModelLibrary {
  /** By name for a model at rest, and otherwise by its deformer. */
  const flattened = new Map<string | Deformer, Renderable[] | undefined>();
  /** What `exposeNodes` has been given. */
  const exposed = new Set<string | undefined>();
  const isExposed = ({ scene }: GLTF, nodes: Iterable<string | undefined> = exposed): boolean =>
    [...nodes].some((node) => node === undefined || scene.getObjectByName(node));

  function file(name: string): GLTF | undefined {
    const gltf = assets.model(frame.value(key) as SceneAssets, name);
    return gltf?.scene ? gltf : undefined;
  }

  return {
    cloner(name) {
      const gltf = file(name);
      return gltf && (() => createModelClone(gltf, instancing.enableShadows));
    },
    renderables(name, deformerOf) {
      const gltf = file(name);
      if (!gltf) return [];
      if (isExposed(gltf) && (deformerOf || primitivesOf(gltf.scene).some(hasSkin))) return undefined;
      const deformer = deformerOf?.(gltf);
      if (deformerOf && !deformer) return undefined;
      const id = deformer ?? name;
      if (!flattened.has(id)) flattened.set(id, flattenModel(gltf.scene, instancing, deformer, baked));
      return flattened.get(id);
    },
    exposeNodes(node) {
      if (exposed.has(node) || exposed.has(undefined)) return false;
      const files = Object.keys(frame.value(key) ?? {}).flatMap((name) => file(name) ?? []);
      // Any other name is not kept, as a game may look for ever new ones among its own objects.
      if (!files.some((gltf) => isExposed(gltf, [node]))) return false;
      exposed.add(node);
      return true;
    },
    dispose() {
      for (const renderables of flattened.values()) renderables?.forEach(({ material }) => material.dispose());
    },
  };
}

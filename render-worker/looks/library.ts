import type { BufferGeometry, LineSegments, Material, Points } from 'three';
import type { SceneAssets } from '../../shared/assets/assets.ts';
import { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Looks } from '../../shared/looks/looks.ts';
import { texturesOf } from '../../shared/looks/textures.ts';
import type { AssetStore } from '../assets/asset-store.ts';
import type { Instancing } from '../batches/instancing.ts';
import type { Extensions } from '../extensions/extensions.ts';
import type { Report } from '../report.ts';
import { buildShaderMaterial, casterOf } from '../shaders/build-shader-material.ts';
import { applyTextures, type FindTexture } from './apply-textures.ts';
import { buildGeometry } from './build-geometry.ts';
import { buildMaterial } from './build-material.ts';
import { createCountedCache } from './counted-cache.ts';

export interface Look {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  /** For what is not made of triangles. */
  readonly drawnAs?: typeof Points | typeof LineSegments;
  /** For a material that moves its vertices in its own way: one that does the same into shadow maps. */
  readonly makeCaster?: () => Material;
  release(): void;
}

/** Builds geometries and materials when a batch first needs them, and shares them between batches and worlds. */
export interface Library {
  /** Reports a spec that cannot be built, and returns nothing. */
  take(looks: Looks, geometry: string, material: string, assets?: SceneAssets): Look | undefined;
}

export function createLibrary(
  instancing: Instancing,
  report: Report,
  store: AssetStore,
  extensions: Extensions,
): Library {
  const takeGeometry = createCountedCache(buildGeometry);
  const takeMaterial = createCountedCache(
    ([spec, vertexColors, textures]: [Looks['materials'][string], boolean, SceneAssets]) => {
      const find: FindTexture = (name, use) => store.texture(textures, name, use);
      return instancing.patch(
        spec?.type === 'shader'
          ? buildShaderMaterial(spec, extensions.shader(spec.shader), vertexColors, find)
          : applyTextures(buildMaterial(spec, vertexColors), spec, find),
      );
    },
  );

  function attempt<T>(what: string, build: () => T): T | undefined {
    try {
      return build();
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      const message = `${what} cannot be built, so its meshes are left out. ${reason}`;
      report(new TriptychError('BAD_VALUE', message, { cause }));
      return undefined;
    }
  }

  return {
    take(looks, geometryName, materialName, assets = {}) {
      const geometry = attempt(`Geometry "${geometryName}"`, () => takeGeometry(looks.geometries[geometryName]));
      const vertexColors = geometry?.value.hasAttribute('color') ?? false;
      const material = attempt(`Material "${materialName}"`, () =>
        takeMaterial([looks.materials[materialName], vertexColors, texturesOf(looks.materials[materialName], assets)]),
      );

      function release(): void {
        geometry?.release();
        material?.release();
      }

      if (geometry && material) {
        const makeCaster = casterOf(material.value);
        return { geometry: geometry.value, material: material.value, makeCaster, release };
      }
      release();
      return undefined;
    },
  };
}

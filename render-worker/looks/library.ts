import type { BufferGeometry, Material } from 'three';
import { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Looks, MaterialSpec } from '../../shared/looks/looks.ts';
import type { Instancing } from '../batches/instancing.ts';
import type { Report } from '../report.ts';
import { buildGeometry } from './build-geometry.ts';
import { buildMaterial } from './build-material.ts';
import { createCountedCache } from './counted-cache.ts';

export interface Look {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  release(): void;
}

/** Builds geometries and materials when a batch first needs them, and shares them between batches and worlds. */
export interface Library {
  /** Reports a spec that cannot be built, and returns nothing. */
  take(looks: Looks, geometry: string, material: string): Look | undefined;
}

export function createLibrary(instancing: Instancing, report: Report): Library {
  const takeGeometry = createCountedCache(buildGeometry);
  const takeMaterial = createCountedCache(([spec, vertexColors]: [MaterialSpec, boolean]) =>
    instancing.patch(buildMaterial(spec, vertexColors)),
  );

  function attempt<T>(what: string, build: () => T): T | undefined {
    try {
      return build();
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      const message = `${what} cannot be built, so its meshes are left out. ${reason} Mend it in the sim manifest.`;
      report(new TriptychError('BAD_VALUE', message, { cause }));
      return undefined;
    }
  }

  return {
    take(looks, geometryName, materialName) {
      const geometry = attempt(`Geometry "${geometryName}"`, () => takeGeometry(looks.geometries[geometryName]));
      const vertexColors = geometry?.value.hasAttribute('color') ?? false;
      const material = attempt(`Material "${materialName}"`, () =>
        takeMaterial([looks.materials[materialName], vertexColors]),
      );

      function release(): void {
        geometry?.release();
        material?.release();
      }

      if (geometry && material) return { geometry: geometry.value, material: material.value, release };
      release();
      return undefined;
    },
  };
}

import type { Material } from 'three';
import { patchForInstancing } from './instancing-shader.ts';

/** What all batches of one renderer have in common. */
export interface Instancing {
  readonly gl: WebGL2RenderingContext;
  /** The uniform that every patched material blends poses by. Each world sets it just before it is drawn. */
  readonly blend: { value: number };
  uploadedBytes: number;
  /** Makes a material fit to draw batches. */
  patch<M extends Material>(material: M): M;
}

export function createInstancing(gl: WebGL2RenderingContext): Instancing {
  const blend = { value: 1 };

  return {
    gl,
    blend,
    uploadedBytes: 0,
    patch(material) {
      material.onBeforeCompile = (shader) => patchForInstancing(shader, blend);
      return material;
    },
  };
}

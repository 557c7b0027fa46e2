import { DataTexture, FloatType, MathUtils, RGBAFormat } from 'three';
import { Packed } from '../sections.ts';

export const texelsPerEmission = Packed.length / 4;
export const emissionsPerLine = 128;
const lineLength = emissionsPerLine * Packed.length;

/** A world's emissions on the GPU. It is uploaded whole, so it shrinks again after a crowded moment. */
export class EmissionTexture {
  readonly uniform = { value: createTexture(1) };

  set(emissions: Float32Array): void {
    const needed = MathUtils.ceilPowerOfTwo(Math.ceil(emissions.length / lineLength));
    const { height } = this.uniform.value.image;
    if (needed > height || needed * 8 <= height) {
      this.dispose();
      this.uniform.value = createTexture(needed);
    }
    const texture = this.uniform.value;
    texture.image.data!.set(emissions);
    texture.needsUpdate = true;
  }

  dispose(): void {
    this.uniform.value.dispose();
  }
}

function createTexture(lines: number): DataTexture {
  return new DataTexture(new Float32Array(lines * lineLength), lineLength / 4, lines, RGBAFormat, FloatType);
}

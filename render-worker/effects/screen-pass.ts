import {
  Camera,
  CustomBlending,
  ShaderMaterial,
  type IUniform,
  type ShaderMaterialParameters,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { createScreenMesh, screenVertexShader } from '../drawing/screen-mesh.ts';

export interface ScreenPass {
  /** `null` is the canvas. */
  draw(target: WebGLRenderTarget | null): void;
  dispose(): void;
}

/** Runs a fragment shader over a whole target. Unless told otherwise, it lays its colour over it by its alpha. */
export function createScreenPass(
  renderer: WebGLRenderer,
  fragmentShader: string,
  uniforms: Record<string, IUniform>,
  options?: ShaderMaterialParameters,
): ScreenPass {
  const parameters = {
    vertexShader: screenVertexShader,
    fragmentShader,
    uniforms,
    blending: CustomBlending,
    ...options,
  };
  const mesh = createScreenMesh(new ShaderMaterial(parameters));
  const camera = new Camera();

  return {
    draw(target) {
      renderer.setRenderTarget(target);
      renderer.render(mesh, camera);
    },
    dispose() {
      mesh.geometry.dispose();
      mesh.material.dispose();
    },
  };
}

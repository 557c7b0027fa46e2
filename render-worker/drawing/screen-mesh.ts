import { BufferAttribute, BufferGeometry, Mesh, type Material } from 'three';

/** Gives a fragment shader its `place` on the screen, from (0, 0) at the bottom left to (1, 1). */
export const screenVertexShader = /* glsl */ `
varying vec2 place;

void main() {
  place = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
`;

/** One triangle that covers the screen. */
export function createScreenMesh<M extends Material>(material: M): Mesh<BufferGeometry, M> {
  const corners = new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3);
  const mesh = new Mesh(new BufferGeometry().setAttribute('position', corners), material);
  mesh.frustumCulled = false;
  mesh.matrixAutoUpdate = false;
  material.depthTest = material.depthWrite = false;
  return mesh;
}

import { BufferAttribute, Color, type BufferGeometry } from 'three';

/** Gives each vertex the sRGB colour that `colorOf` names. */
export function setVertexColors(geometry: BufferGeometry, colorOf: (vertex: number) => number): void {
  const { count } = geometry.getAttribute('position');
  const linear = new Float32Array(count * 3);
  const color = new Color();
  for (let vertex = 0; vertex < count; vertex++) color.setHex(colorOf(vertex)).toArray(linear, vertex * 3);
  geometry.setAttribute('color', new BufferAttribute(linear, 3));
}

/** Colours a geometry all over, unless it has colours already. */
export function paint(geometry: BufferGeometry, color: number): void {
  if (!geometry.hasAttribute('color')) setVertexColors(geometry, () => color);
}

import {
  AdditiveBlending,
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  MathUtils,
  Points,
  PointsMaterial,
  Vector3,
} from 'three';
import type { RenderContext } from 'triptych-engine/render';

function scatter(count: number): BufferGeometry {
  MathUtils.seededRandom(11);
  const random = (): number => MathUtils.seededRandom();
  const stars = Array.from({ length: count }, () => ({
    place: new Vector3().setFromSphericalCoords(3500, Math.acos(random() * 2 - 1), random() * 2 * Math.PI),
    color: new Color(0x9dbcff).lerp(new Color(0xffdcb0), random()).multiplyScalar(0.08 + 2.5 * random() ** 7),
  }));
  const colors = stars.flatMap(({ color }) => color.toArray());
  const geometry = new BufferGeometry().setFromPoints(stars.map(({ place }) => place));
  return geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
}

// #region hook
/** No System cares about stars, and as points they stay sharp on any screen, where a panorama's would blur. */
export function addStars({ scene }: RenderContext): () => void {
  const material = new PointsMaterial({
    size: 1.5,
    sizeAttenuation: false,
    vertexColors: true,
    blending: AdditiveBlending,
  });
  const stars = new Points(scatter(14_000), material);
  scene.add(stars);
  return () => {
    stars.geometry.dispose();
    material.dispose();
  };
}
// #endregion hook

import { DirectionalLight, Group, HemisphereLight } from 'three';

/**
 * For a world with no lights: a warm sun over the default camera's right shoulder, and a cool sky. Together they just
 * stop short of burning out a white surface, and give each face of a box its own shade.
 */
export function createDefaultLights(): Group {
  const sun = new DirectionalLight(0xfff6e8, 0.65 * Math.PI);
  sun.position.set(2, 4, 3);
  return new Group().add(sun, new HemisphereLight(0xeaf1ff, 0x77706a, 0.4 * Math.PI));
}

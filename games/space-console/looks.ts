import type { GeometrySpec, ShaderMaterialSpec } from 'triptych-engine/shared';
import { Beacon, Drive, Flow, Planet, Stripes } from './contract.ts';
import { sun } from './sun.ts';

/** A tube along Z, from a (radius, z) for each place from 0 to 1 along it. */
const tube = (segments: number, profile: (along: number) => [radius: number, z: number]): GeometrySpec => ({
  type: 'lathe',
  segments,
  points: Array.from({ length: 17 }, (_, at) => profile(at / 16)),
  rotate: [Math.PI / 2, 0, 0],
});

export const geometries: Record<string, GeometrySpec> = {
  'space-console.globe': { type: 'sphere', radius: 1.09, segments: 32 },
  'space-console.flame': tube(20, (along) => [(1 + along * 1.4) * (1 - along), along]),
  // Shaped like an egg, so that it closes round the camera wherever that looks.
  'space-console.tunnel': tube(48, (along) => [
    Math.sin(along ** 1.6 * Math.PI) * 200,
    -Math.cos(along ** 1.6 * Math.PI) * 400,
  ]),
  'space-console.drone': {
    type: 'group',
    scale: [0.75, 0.75, 0.75],
    parts: [
      { type: 'sphere', radius: 0.36, segments: 20 },
      { type: 'torus', radius: 0.36, tube: 0.06, segments: 20, rotate: [Math.PI / 2, 0, 0], translate: [0, 0.13, 0] },
      { type: 'cone', radius: 0.08, height: 0.5, segments: 8, translate: [0, 0.55, 0] },
    ],
  },
};

export const materials: Record<string, ShaderMaterialSpec> = {
  // #region materials
  'space-console.chrome': {
    type: 'shader',
    shader: 'space-console.matcap',
    uniforms: { ball: { texture: 'chrome' } },
    attributes: Beacon,
  },
  'space-console.flame': {
    type: 'shader',
    shader: 'space-console.stripes',
    uniforms: { lanes: 14, pace: 3, haze: 4.5, falloff: 2.5, softness: 1.2 },
    uniformsFrom: [Flow, Drive],
    attributes: Stripes,
  },
  // #endregion materials
  'space-console.tunnel': {
    type: 'shader',
    shader: 'space-console.stripes',
    uniforms: { lanes: 170, pace: 0.6, haze: 2.6, falloff: 11, softness: 0 },
    uniformsFrom: [Flow, Drive],
    attributes: Stripes,
  },
  'space-console.planet': {
    type: 'shader',
    shader: 'space-console.planet',
    uniforms: { sun, terrain: { texture: 'terrain', data: true } },
    attributes: Planet,
  },
};

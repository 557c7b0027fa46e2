import {
  Color,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Material,
} from 'three';
import type { MaterialSpec } from '../../shared/looks/looks.ts';
import { checkMaterial } from './check-spec.ts';

export function buildMaterial(spec: MaterialSpec, vertexColors: boolean): Material {
  checkMaterial(spec);
  const { color = 0xffffff, emissive = 0, roughness = 0.6, metalness = 0, opacity = 1, flatShading = false } = spec;
  const common = {
    color,
    vertexColors,
    opacity,
    transparent: opacity < 1,
    // The instances of a batch are not sorted, so one that wrote depth would cut holes in those drawn after it.
    depthWrite: opacity === 1,
    side: spec.doubleSided ? DoubleSide : FrontSide,
    // Or three draws a see-through, double-sided batch twice, and looks its shader up again each time.
    forceSinglePass: true,
    wireframe: spec.wireframe ?? false,
    fog: spec.fog ?? true,
  };

  switch (spec.type) {
    case 'lit':
      return new MeshStandardMaterial({ ...common, emissive, flatShading, roughness, metalness });
    case 'matte':
      return new MeshLambertMaterial({ ...common, emissive, flatShading });
    case 'unlit':
      // All of an unlit surface's colour is emitted, so more of it simply adds.
      return new MeshBasicMaterial({ ...common, color: new Color(color).add(new Color(emissive)) });
  }
}

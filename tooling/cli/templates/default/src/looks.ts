import type { GeometrySpec, MaterialSpec } from 'triptych-engine/shared';

export const geometries: Record<string, GeometrySpec> = {
  chick: {
    type: 'group',
    parts: [
      { type: 'capsule', radius: 0.5, height: 1.3, segments: 16, translate: [0, 0.65, 0], color: 0xffe066 },
      { type: 'cone', radius: 0.14, height: 0.3, rotate: [-1.57, 0, 0], translate: [0, 0.8, -0.6], color: 0xff7a29 },
      { type: 'sphere', radius: 0.08, segments: 8, translate: [-0.2, 1, -0.41], color: 0x222233 },
      { type: 'sphere', radius: 0.08, segments: 8, translate: [0.2, 1, -0.41], color: 0x222233 },
      { type: 'sphere', segments: 8, scale: [1.3, 0.4, 0.5], translate: [0, 0.55, 0.05], color: 0xffc933 },
    ],
  },
  gem: { type: 'sphere', segments: 5, scale: [0.85, 1.2, 0.85] },
  island: {
    type: 'group',
    parts: [
      { type: 'cylinder', radius: 10.4, height: 0.5, segments: 14, translate: [0, -0.25, 0], color: 0x7cc865 },
      { type: 'cylinder', radius: 2, topRadius: 10, height: 6, segments: 14, translate: [0, -3.5, 0], color: 0xa8785a },
    ],
  },
  tree: {
    type: 'group',
    parts: [
      { type: 'cylinder', radius: 0.18, segments: 6, translate: [0, 0.5, 0], color: 0x8a5a3c },
      { type: 'cone', radius: 1, height: 1.7, segments: 7, translate: [0, 1.6, 0], color: 0x2f9463 },
      { type: 'cone', radius: 0.7, height: 1.3, segments: 7, translate: [0, 2.4, 0], color: 0x43ad72 },
    ],
  },
  rock: { type: 'icosahedron', scale: [1, 0.7, 0.9], color: 0xb8bcc8 },
  flower: { type: 'icosahedron', radius: 0.08, translate: [0, 0.06, 0] },
  cloud: {
    type: 'group',
    parts: [
      { type: 'icosahedron', radius: 1.8, detail: 1, scale: [1.2, 0.7, 1] },
      { type: 'icosahedron', radius: 1.1, detail: 1, scale: [2.8, 0.7, 1.2], translate: [0.7, -0.4, 0.3] },
    ],
  },
};

export const materials: Record<string, MaterialSpec> = {
  faceted: { type: 'matte', flatShading: true },
  gem: { type: 'lit', flatShading: true, roughness: 0.3, emissive: 0x282030 },
  cloud: { type: 'matte', flatShading: true, color: 0xb0b0b0, emissive: 0xb0b4c4, castShadows: false },
};

import {
  Animator,
  Environment,
  Light,
  Model,
  Name,
  Transform,
  type MaterialSpec,
  type ModelSpec,
} from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import { sun } from './sun.ts';

const unlit = { type: 'unlit', fog: false, castShadows: false } as const;

/** The models bring their colours in their vertices, and these say how each kind of surface takes the light. */
export const materials: Record<string, MaterialSpec> = {
  'outpost.painted': { type: 'matte', flatShading: true },
  'outpost.ground': { type: 'matte', flatShading: true, castShadows: false },
  'outpost.thin': { ...unlit, fog: true, doubleSided: true },
  'outpost.distant': unlit,
  'outpost.sky': { ...unlit, map: 'sky' },
  'outpost.glow': { ...unlit, color: 0, emissive: 0xffffff, emissiveIntensity: 3.2 },
  'outpost.shaft': { ...unlit, blending: 'additive' },
};

const figure = { Painted: 'outpost.painted', Glow: 'outpost.glow' };

export const models: Record<string, ModelSpec> = {
  level: {
    materials: {
      ...figure,
      Ground: 'outpost.ground',
      Thin: 'outpost.thin',
      Distant: 'outpost.distant',
      Sky: 'outpost.sky',
      Shaft: 'outpost.shaft',
    },
  },
  banners: { materials: { Thin: 'outpost.thin' } },
  hero: { materials: figure },
  weapon: { materials: figure },
  enemy: { materials: figure, lods: [{ distance: 22, model: 'farEnemy' }] },
};

export const bloom = { strength: 1.1, threshold: 1.3, radius: 0.6 };

/** A low warm sun, a violet sky that fills its shadows, the beacon's own light, and banners in the wind. */
export function spawnDusk(world: Pick<World, 'spawn' | 'resource'>): void {
  Object.assign(world.resource(Environment), {
    background: 0x262444,
    fog: { color: 0xa8709c, near: 45, far: 260 },
    toneMapping: 'neutral',
    bloom,
  });
  world.spawn(Name('sun'), Transform(sun), Light({ color: 0xffb45c, intensity: 2.4, shadows: true, shadowSize: 70 }));
  world.spawn(Light({ type: 'hemisphere', color: 0xa0a8f0, groundColor: 0x80648c, intensity: 0.9 }));
  world.spawn(Transform({ x: 0.7, y: 0.45, z: 0.6 }), Light({ color: 0xc0b0ff, intensity: 0.4 }));
  const glow = Light({ type: 'point', color: 0x48b8ff, intensity: 11, range: 18 });
  world.spawn(Name('beaconLight'), Transform({ y: 3.6 }), glow);
  world.spawn(Transform(), Model('banners'), Animator({ clip: 'Wind' }));
}

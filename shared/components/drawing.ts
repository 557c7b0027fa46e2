import type { Vec3 } from '../math/vec3.ts';
import { defineComponent } from './define-component.ts';
import { defineResource } from './define-resource.ts';
import type { EntityRef } from './entity-ref.ts';

/**
 * Draws an entity that has a `Transform`. The names are built in or come from the sim manifest's `geometries` and
 * `materials`. All entities that share both are drawn in one call.
 */
export const Mesh = defineComponent(
  'Mesh',
  { geometry: 'string', material: 'string' },
  { defaults: { geometry: 'box', material: 'lit' } },
);

/** Multiplies the material's colour by an sRGB `0xRRGGBB`, at no cost in draw calls: `Tint(0xff8800)`. */
export const Tint = defineComponent('Tint', { color: 'u32' }, { defaults: { color: 0xffffff } });

/** Leaves an entity's mesh or light, and those of its descendants, out of the picture. */
export const Hidden = defineComponent('Hidden');

/** The payload of a `Pickable`'s action. */
export interface PickEvent {
  entity: EntityRef;
  /** Where the mesh was hit, in the world. */
  point: Vec3;
}

/** A tap on this entity's mesh, or a descendant's, dispatches `action` with `{ entity, point }`. */
export const Pickable = defineComponent('Pickable', { action: 'string' });

/**
 * A `directional` light shines from its position toward the origin, and a `spot` along its forward axis.
 * `groundColor` is for `hemisphere`; a `range` of 0 is endless; `angle` is half a spot's cone, in radians.
 */
export const Light = defineComponent(
  'Light',
  {
    type: ['directional', 'ambient', 'hemisphere', 'point', 'spot'],
    color: 'u32',
    groundColor: 'u32',
    intensity: 'f32',
    range: 'f32',
    angle: 'f32',
    penumbra: 'f32',
  },
  { defaults: { color: 0xffffff, groundColor: 0x444444, intensity: 1, angle: Math.PI / 6, penumbra: 0.2 } },
);

export interface EnvironmentSettings {
  /** A colour; a gradient by the height of the view ray; or `null`, to show what lies behind. */
  background: number | { top: number; horizon: number; bottom: number } | null;
  fog: { color: number; near: number; far: number } | null;
}

/** What surrounds a world. Colours are sRGB `0xRRGGBB`. */
export const Environment = defineResource<EnvironmentSettings>('Environment', { background: null, fog: null });

import { defineComponent } from './define-component.ts';

/** Position, rotation and scale, relative to the `Parent` if there is one. Y is up, and forward is -Z. */
export const Transform = defineComponent(
  'Transform',
  { x: 'f32', y: 'f32', z: 'f32', qx: 'f32', qy: 'f32', qz: 'f32', qw: 'f32', sx: 'f32', sy: 'f32', sz: 'f32' },
  { defaults: { qw: 1, sx: 1, sy: 1, sz: 1 } },
);

/** Makes an entity move with another, hide with it and despawn with it: `Parent(ship)`. */
export const Parent = defineComponent('Parent', { entity: 'ref' });

/** Units per second, added to the position on every tick. */
export const Velocity = defineComponent('Velocity', { x: 'f32', y: 'f32', z: 'f32' });

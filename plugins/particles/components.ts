import { defineComponent, defineResource, withColors } from 'triptych-engine/shared';

/**
 * Gives off the particles of an `effect` along the entity's +Y, for as long as the entity is not `Hidden`.
 *
 * `rate` multiplies the effect's own, so 0 stops it. `scale` multiplies its sizes, speeds and gravity, and `tint` its
 * colours. A change shows in the particles that are born from then on. The entity's own scale has no part in it.
 */
export const Emitter = withColors(
  defineComponent(
    'particles.Emitter',
    { effect: 'string', rate: 'f32', scale: 'f32', tint: 'u32' },
    { defaults: { rate: 1, scale: 1, tint: 0xffffff } },
  ),
  'tint',
);

/** A world's settings. `density` is the share of all particles that is drawn, from 0 to 1: a quality setting. */
export const Particles = defineResource('particles.Particles', { density: 1 }, { published: true });

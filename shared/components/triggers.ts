import { defineComponent } from './define-component.ts';

/**
 * Calls the behaviour that `id` names in the sim manifest's `triggers`.
 *
 * The shape is centred on the entity, and follows its world position, rotation and scale. A `sphere` has a `radius`,
 * a `box` a full `size`, and a `cylinder` stands on Y with a `radius` and a `height`, endless unless given.
 *
 * A `timed` trigger has no shape: it fires when its `timer` reaches `delay`, then every `interval` if that is over 0.
 * Times are seconds of the world's time. The engine keeps `timer`, `lastTriggered` and `triggerCount`; setting
 * `triggerCount` to 0 ends a cooldown and arms a `once` trigger again.
 */
export const Trigger = defineComponent(
  'Trigger',
  {
    id: 'string',
    type: ['proximity', 'collision', 'interaction', 'timed'],
    shape: ['sphere', 'box', 'cylinder'],
    radius: 'f32',
    size: 'vec3',
    height: 'f32',
    delay: 'f64',
    interval: 'f64',
    cooldown: 'f64',
    once: 'bool',
    enabled: 'bool',
    timer: 'f64',
    lastTriggered: 'f64',
    triggerCount: 'u32',
  },
  { defaults: { radius: 1, size: [1, 1, 1], height: Infinity, enabled: true } },
);

/**
 * Makes an entity a target for triggers. To `collision` triggers it is a box if it has a `size`, or else a sphere if
 * it has a `radius`, turned and scaled with the entity. To the others it is always a point.
 */
export const Triggerable = defineComponent(
  'Triggerable',
  { radius: 'f32', size: 'vec3', enabled: 'bool' },
  { defaults: { enabled: true } },
);

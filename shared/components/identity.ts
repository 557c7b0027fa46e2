import { defineComponent } from './define-component.ts';

/** What `find` looks for, in the sim and on main: `Name('player')`. */
export const Name = defineComponent('Name', { value: 'string' }, { published: true });

/** Shows an entity and its `Transform` to main when no other component does. What main spawns gets it. */
export const Published = defineComponent('Published', {}, { published: true });

/**
 * Marks an entity as the mirror of one item in a list that main keeps with `world.sync`. `listed` names the
 * components that the item had last, so that one which it drops can be removed.
 */
export const Synced = defineComponent(
  'Synced',
  { group: 'string', key: 'string', listed: 'string' },
  { published: true },
);

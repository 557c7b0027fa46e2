import type { Entity } from '../../shared/components/entity-ref.ts';
import type { WorldState } from './create-world.ts';
import type { Store } from './store.ts';

/** The entity itself or its nearest ancestor that has a component, or 0. */
export function nearestWith({ entities, hierarchy }: WorldState, entity: Entity, store: Store): Entity {
  let at = entity;
  while (at && !entities.has(at, store)) at = hierarchy.parents[at];
  return at;
}

import { $internal, createWorld, type createEntityIndex, type InternalWorld } from 'bitecs';

const ignore = (): void => {};
const noComponents = { add: ignore, delete: ignore };

/**
 * A bitecs world that keeps no `Set` of components for each entity. Only relations read those, and we use none. They
 * would be an eighth of an entity's memory, and its only objects for the collector to trace.
 */
export function createEcs(ids: ReturnType<typeof createEntityIndex>): InternalWorld {
  const ecs = createWorld(ids) as unknown as InternalWorld;
  Object.assign(ecs[$internal], { entityComponents: { get: () => noComponents, set: ignore, delete: ignore } });
  return ecs;
}

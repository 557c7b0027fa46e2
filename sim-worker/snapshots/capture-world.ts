import type { Entity } from '../../shared/components/entity-ref.ts';
import { Parent } from '../../shared/components/spatial.ts';
import { copyData } from '../../shared/snapshots/copy-data.ts';
import type { WorldImage } from '../../shared/snapshots/world-image.ts';
import { captureTriggers } from '../triggers/trigger-image.ts';
import type { WorldState } from '../world/create-world.ts';
import { captureTable } from './tables.ts';

/** Not `localeCompare`, which differs from one machine to the next. */
const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

/** Copies a world that is between two ticks. The image shares nothing with it. For `abridged`, see `captureTable`. */
export function captureWorld(state: WorldState, abridged = false): WorldImage {
  const { entities, poses, resources, input } = state;
  const { dense, aliveCount, maxId } = entities.ids;
  const poseOf = (entity: Entity): Float32Array =>
    Float32Array.from(poses.store.fields, ({ column }) => column[poses.lastRow(entity)]);

  return {
    time: { ...state.time },
    random: state.randomState.slice(),
    generations: entities.generations.slice(0, maxId + 1),
    free: Int32Array.from(dense.slice(aliveCount)),
    retired: entities.retired.map((entity) => ({ entity, pose: poseOf(entity) })),
    links: captureLinks(state),
    jumped: poses.jumped.items
      .subarray(0, poses.jumped.size)
      .filter((entity) => entities.isAlive(entity))
      .sort(),
    components: entities
      .runsOfEach(entities.stores)
      .map((runs, at) => ({ store: entities.stores[at], runs }))
      .filter(({ runs }) => runs.length > 0)
      .map(({ store, runs }) => captureTable(store, runs, entities.strings, abridged))
      .sort(byName),
    resources: Array.from(resources.entries, ([name, { resource, value }]) => {
      const copy = (data: object) => copyData(data as Record<string, unknown>, `Resource "${name}"`);
      return { name, published: resource.published, initial: copy(resource.initial), value: copy(value) };
    }).sort(byName),
    input: input.capture().sort(byName),
    triggers: captureTriggers(state),
  };
}

/** From the tree and not the `Parent` column, which a System may have written since the tree last followed it. */
function captureLinks({ world, hierarchy: { parents } }: WorldState): Int32Array {
  const children = world.query(Parent);
  const links = new Int32Array(children.length * 2);
  let length = 0;
  for (let i = 0; i < children.length; i++) {
    if (parents[children[i]] === 0) continue;
    links[length++] = children[i];
    links[length++] = parents[children[i]];
  }
  return links.subarray(0, length);
}

/** What can be handed to another thread, in place of a second copy. */
export const buffersOf = ({ generations, components }: WorldImage): ArrayBuffer[] =>
  [generations, ...components.flatMap(({ fields }) => fields.map(({ column }) => column))].map(
    ({ buffer }) => buffer as ArrayBuffer,
  );

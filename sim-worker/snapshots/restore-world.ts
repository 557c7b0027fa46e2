import { Mesh } from '../../shared/components/drawing.ts';
import { Model } from '../../shared/components/models.ts';
import { Parent } from '../../shared/components/spatial.ts';
import { Trigger } from '../../shared/components/triggers.ts';
import { copyData } from '../../shared/snapshots/copy-data.ts';
import { forEachInRuns } from '../../shared/snapshots/runs.ts';
import type { WorldImage } from '../../shared/snapshots/world-image.ts';
import { restoreOverlaps, restoreTrails } from '../triggers/trigger-image.ts';
import type { WorldState } from '../world/create-world.ts';
import { loadTable, specOfTable } from './tables.ts';

/** Fills a new world from an image whose refs are already that world's. The image is left as it was. */
export function restoreWorld(state: WorldState, image: WorldImage): void {
  const { entities, hierarchy, poses, resources } = state;
  entities.allot(image.generations, image.free);

  // What watches entities join may read their values, and may write to them, so those are loaded before and after.
  // The tree would follow a Parent's, but is to be as the image has it.
  const stores = image.components.map((table) => entities.inherit(specOfTable(table)));
  image.components.forEach((table, at) => table.name !== Parent.spec.name && loadTable(stores[at], table));
  image.components.forEach(({ runs }, at) => forEachInRuns(runs, (entity) => entities.join(entity, stores[at])));
  image.components.forEach((table, at) => loadTable(stores[at], table));
  hierarchy.load(image.links);

  restoreOverlaps(state, image.triggers);
  for (const { entity, pose } of image.retired) {
    poses.setLast(entity, pose);
    entities.despawn(entity);
  }
  restoreTrails(state, image.triggers);
  poses.load(image.jumped);

  for (const { value, ...resource } of image.resources) resources.inherit(resource, copyData(value, resource.name));
  Object.assign(state.time, image.time);
  state.randomState.set(image.random);
  state.input.load(image.input);
}

/** Throws if a restored entity names a look, a model or a trigger behaviour that the game no longer has. */
export function checkNamedThings({ world, entities }: WorldState): void {
  for (const component of [Mesh, Model, Trigger]) {
    const store = entities.store(component.spec);
    const fields = store.fields.filter(({ type }) => type === 'string');
    const names: Record<string, string> = {};
    for (const entity of world.query(component)) {
      for (const { name } of fields) names[name] = store.text(entity, name);
      store.check(names, entity);
    }
  }
}

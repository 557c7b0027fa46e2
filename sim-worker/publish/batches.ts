import { partName } from '../../shared/assets/model-parts.ts';
import type { ComponentType } from '../../shared/components/define-component.ts';
import { Hidden, Mesh, Pickable, Tint } from '../../shared/components/drawing.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { ModelNode, ModelRoot } from '../../shared/components/levels.ts';
import { Model } from '../../shared/components/models.ts';
import { RenderLayers } from '../../shared/components/views.ts';
import { ValueBlock } from '../../shared/frames/block.ts';
import { renderKeys } from '../../shared/frames/render-sections.ts';
import type { ManifestMeshSpecs } from '../../shared/meshes/mesh-specs.ts';
import { texturesOf } from '../../shared/meshes/textures.ts';
import { checkLookName } from '../manifest/check-looks.ts';
import { createModelCheck } from '../manifest/model-specs.ts';
import type { InstanceBatch } from '../plugins/instance-batch.ts';
import type { WorldState } from '../world/create-world.ts';
import { EntitySet } from '../../shared/components/entity-set.ts';
import { nearestWith } from '../world/nearest-with.ts';
import type { Store } from '../ecs/store.ts';
import { Batch, type BatchSources } from './batch.ts';
import type { Capture } from './capture.ts';
import { ChunkPacker } from './chunk-packer.ts';
import type { CloseTargets } from './close-targets.ts';
import { BitGatherer } from './gather.ts';
import { createInstanceIds } from './instance-ids.ts';
import { createShaderInputs } from './shader-inputs.ts';

/** Names the batches that have one kind and the same layers. */
const groupKey = (kind: string | undefined, layers: string | undefined): string | undefined =>
  layers === undefined ? kind : `${kind}\n${layers}`;

/** The batches of one group, by geometry or model and then by material. A model's material is `undefined`. */
type BatchIndex = Map<string, Map<string | undefined, Batch>>;

/** Sorts a world's meshes and models into batches, looking again only at the entities that something happened to. */
export function createBatches(
  state: WorldState,
  meshSpecs: ManifestMeshSpecs,
  ofPlugins: readonly InstanceBatch[],
  batchKinds: readonly [kind: string, component: ComponentType][],
  idsByKind: ReadonlyMap<string, Float32Array>,
  closeTargets: CloseTargets,
): Capture {
  const { arena, entities, hierarchy, poses } = state;
  const [mesh, tint, hidden, pickable] = [Mesh, Tint, Hidden, Pickable].map(({ spec }) => entities.stores.get(spec));
  const [models, nodes, roots] = [Model, ModelNode, ModelRoot].map(({ spec }) => entities.stores.get(spec));
  const renderLayers = entities.stores.get(RenderLayers.spec);
  const kinds = batchKinds.map(([name, { spec }]) => ({ name, store: entities.stores.get(spec) }));
  const packerOf = (store: Store, ...fields: string[]): ChunkPacker =>
    new ChunkPacker(arena, new BitGatherer(fields.map((name) => store.field(name))));
  const sources: BatchSources = {
    world: state.id,
    arena,
    position: packerOf(poses.store, 'x', 'y', 'z'),
    rotation: packerOf(poses.store, 'qx', 'qy', 'qz', 'qw'),
    scale: packerOf(poses.store, 'sx', 'sy', 'sz'),
    tint: packerOf(tint, 'color'),
    areRotationsExposed: poses.areRotationsExposed,
    areScalesExposed: poses.areScalesExposed,
    areTintsExposed: tint.watchExposure('color'),
    emptyRow: poses.emptyRow,
    stillNodes: poses.still.flags,
    slots: new Int32Array(entities.capacity + 1),
    preferredSlots: new Int32Array(entities.capacity + 1),
  };
  const { slots } = sources;
  const batchIds = new Uint32Array(entities.capacity + 1);
  const byId = new Map<number, Batch>();
  /** The batches, in the order of their ids. */
  const batches: Batch[] = [];
  const groups = new Map<string | undefined, BatchIndex>();
  const changed = new EntitySet(entities.capacity);
  const key = renderKeys(state.id).batches;
  const list = new ValueBlock('The list of batches').set([]);
  /** Whether each of the plugins' batches is in the list. */
  const isListed: boolean[] = [];
  const shaderInputs = createShaderInputs(state, meshSpecs);
  const instanceIds = createInstanceIds(state, idsByKind);
  const checkedMaterials = new Set<unknown>();
  let listChanged = false;
  let lastId = 0;

  function checkMesh({ geometry, material }: Readonly<Record<string, unknown>>): void {
    if (typeof geometry === 'string') checkLookName(geometry, meshSpecs.geometries, 'geometries', 'Mesh');
    if (typeof material !== 'string' || checkedMaterials.has(material)) return;
    checkLookName(material, meshSpecs.materials, 'materials', 'Mesh');
    texturesOf(meshSpecs.materials[material], state.assets);
    checkedMaterials.add(material);
  }

  mesh.validators.push({ check: checkMesh, restored: true });
  const checkModel = createModelCheck(state.assets, meshSpecs);
  models.validators.push({ check: ({ name = '' }) => checkModel(name as string), restored: true });
  for (const { watchers } of [mesh, models, nodes, roots]) watchers.push((entity) => changed.add(entity));
  poses.still.onMembership.push((entity) => changed.add(entity));
  for (const { store } of kinds) store.watchers.push((entity, change) => change !== 'set' && changed.add(entity));
  tint.watchers.push((entity, change) => {
    if (change === 'set') byId.get(batchIds[entity])?.noteTintWrite(slots[entity]);
    else changed.add(entity);
  });
  for (const watchers of [poses.watchers, poses.still.onCompose]) {
    watchers.push((entity) => byId.get(batchIds[entity])?.notePoseWrite(slots[entity]));
  }
  for (const inherited of [hidden, pickable, renderLayers]) inherited.watchers.push(changeTree);
  closeTargets.onChange = changeTree;

  function changeTree(root: Entity): void {
    for (let entity = root; entity; entity = hierarchy.nextUnder(root, entity)) changed.add(entity);
  }

  function kindOf(entity: Entity): string | undefined {
    for (let i = 0; i < kinds.length; i++) if (kinds[i].store.has(entity)) return kinds[i].name;
    return undefined;
  }

  function layersOf(entity: Entity): string | undefined {
    const owner = nearestWith(state, entity, renderLayers);
    const names = closeTargets.layersOf(entity, owner ? renderLayers.text(owner, 'names') : 'default');
    return names === 'default' ? undefined : names;
  }

  /** The name of the model, the part of one or the geometry that an entity draws. */
  function geometryOf(entity: Entity): string | undefined {
    if (models.has(entity)) {
      const name = models.text(entity, 'name');
      return roots.has(entity) ? partName(name, '') : name;
    }
    if (mesh.has(entity)) return mesh.text(entity, 'geometry');
    const part = nodes.has(entity) && nodes.text(entity, 'mesh');
    return part ? partName(nodes.text(entity, 'model'), part) : undefined;
  }

  function batchFor(entity: Entity): Batch | undefined {
    const geometry = geometryOf(entity);
    if (geometry === undefined || nearestWith(state, entity, hidden)) return undefined;
    const model = models.has(entity) || !mesh.has(entity);
    const material = model ? '' : mesh.text(entity, 'material');
    const variant = model ? undefined : material;
    const kind = kindOf(entity);
    const layers = layersOf(entity);
    const group = groupKey(kind, layers);
    if (!groups.has(group)) groups.set(group, new Map());
    const byGeometry = groups.get(group)!;
    if (!byGeometry.has(geometry)) byGeometry.set(geometry, new Map());
    const byMaterial = byGeometry.get(geometry)!;
    if (!byMaterial.has(variant)) {
      const batch = new Batch(
        { id: ++lastId, geometry, material, ...(model && { model }), ...(kind && { kind }) },
        sources,
      );
      if (layers !== undefined) batch.info.layers = layers;
      byMaterial.set(variant, batch);
      byId.set(lastId, batch);
      batches.push(batch);
      listChanged = true;
    }
    return byMaterial.get(variant);
  }

  function place(entity: Entity): void {
    const from = byId.get(batchIds[entity]);
    const fromSlot = slots[entity];
    const to = batchFor(entity);
    const ref = entities.ids.refs[entity];
    // The slot may be that of an entity which had this index before.
    const wasDrawn = from !== undefined && from.refAt(fromSlot) === ref;
    batchIds[entity] = to?.info.id ?? 0;
    if (to) {
      const slot = (slots[entity] = to === from ? fromSlot : to.claim(entity));
      const signedRef = nearestWith(state, entity, pickable) ? -ref : ref;
      to.assign(slot, signedRef, poses.row(entity), tint.has(entity) ? entity : 0);
      if (!wasDrawn || poses.teleported.has(entity)) to.snap(slot);
      else if (to !== from) to.inheritPose(slot, from, fromSlot);
    }
    if (to !== from) from?.release(fromSlot);
  }

  return {
    capture(blend) {
      // A teleported entity may also have a new row, or new ancestors.
      for (let i = 0; i < poses.teleported.size; i++) changed.add(poses.teleported.items[i]);
      for (let i = 0; i < changed.size; i++) place(changed.items[i]);
      const slotsChanged = changed.size > 0;
      changed.clear();

      let kept = 0;
      for (let i = 0; i < batches.length; i++) {
        const batch = batches[i];
        if (!batch.isEmpty) {
          batch.capture(blend);
          batches[kept++] = batch;
          continue;
        }
        batch.dispose();
        const { id, kind, layers, geometry, material, model } = batch.info;
        byId.delete(id);
        const byMaterial = groups.get(groupKey(kind, layers))!.get(geometry)!;
        byMaterial.delete(model ? undefined : material);
        listChanged = true;
      }
      batches.length = kept;
      shaderInputs.capture(batches, blend, slotsChanged);
      instanceIds.capture(batches, slotsChanged);
      for (let i = 0; i < ofPlugins.length; i++) {
        listChanged ||= isListed[i] === ofPlugins[i].isEmpty || isListed[i] === undefined;
        isListed[i] = !ofPlugins[i].isEmpty;
      }
      if (listChanged) list.set([...batches, ...ofPlugins].flatMap((batch) => (batch.isEmpty ? [] : batch.info)));
      listChanged = false;
    },
    put(put) {
      put(key, list);
      for (let i = 0; i < batches.length; i++) batches[i].put(put);
      shaderInputs.put(put);
      instanceIds.put(batches, put);
      for (let i = 0; i < ofPlugins.length; i++) ofPlugins[i].put(put);
    },
  };
}

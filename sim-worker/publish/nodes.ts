import { Camera } from '../../shared/components/cameras.ts';
import { Hidden, Light } from '../../shared/components/drawing.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { fail } from '../../shared/errors/triptych-error.ts';
import { Block } from '../../shared/frames/block.ts';
import { Node, renderKeys } from '../../shared/frames/render-sections.ts';
import { activeCamera } from '../world/active-camera.ts';
import type { WorldState } from '../world/create-world.ts';
import { nearestWith } from '../world/nearest-with.ts';
import type { Store } from '../world/store.ts';
import type { Capture } from './batches.ts';

/** Each light adds to every lit shader, and many GPUs refuse a shader with more. */
const maxLights = 32;
const poseLength = Node.current - Node.previous;

/** Publishes a world's camera and lights. They are few, so each capture writes them all out again. */
export function createNodes(state: WorldState): Capture {
  const { world, entities } = state;
  const keys = renderKeys(state.id);
  const hidden = entities.store(Hidden.spec);
  const lightStore = entities.store(Light.spec);
  const camera = new NodeList(state, entities.store(Camera.spec));
  const lights = new NodeList(state, lightStore);

  lightStore.guard = (_values, entity) => {
    if (entities.has(entity, lightStore) || world.query(Light).length < maxLights) return;
    fail('LIMIT_EXCEEDED', `A world can have at most ${maxLights} lights. Use emissive materials for small glows.`);
  };

  return {
    capture(blend) {
      const active = activeCamera(world);
      if (active) camera.add(active, blend);
      camera.finish();
      for (const light of world.query(Light)) if (!nearestWith(state, light, hidden)) lights.add(light, blend);
      lights.finish();
    },
    put(put) {
      put(keys.camera, camera.block);
      put(keys.lights, lights.block);
    },
  };
}

class NodeList {
  readonly block = new Block(Float64Array);
  readonly #draft = new Block(Float64Array);
  readonly #state: WorldState;
  readonly #store: Store;
  readonly #stride: number;
  #length = 0;

  constructor(state: WorldState, store: Store) {
    this.#state = state;
    this.#store = store;
    this.#stride = Node.fields + store.fields.length;
  }

  add(entity: Entity, blend: boolean): void {
    const { entities, poses } = this.#state;
    const at = this.#length;
    this.#length += this.#stride;
    this.#draft.resize(Math.max(this.#draft.length, this.#length));
    const record = this.#draft.data;
    const last = blend && !poses.jumped.has(entity) ? this.#find(entities.refs[entity]) : -1;
    const row = poses.row(entity);

    record[at + Node.entity] = entities.refs[entity];
    for (let i = 0; i < poseLength; i++) {
      const value = (record[at + Node.current + i] = poses.store.fields[i].column[row]);
      record[at + Node.previous + i] = last < 0 ? value : this.block.data[last + Node.current + i];
    }
    const { fields } = this.#store;
    for (let i = 0; i < fields.length; i++) record[at + Node.fields + i] = fields[i].column[entity];
  }

  finish(): void {
    this.block.resize(this.#length);
    for (let i = 0; i < this.#length; i++) this.block.write(i, this.#draft.data[i]);
    this.#length = 0;
  }

  #find(ref: number): number {
    for (let at = 0; at < this.block.length; at += this.#stride) if (this.block.data[at] === ref) return at;
    return -1;
  }
}

import { Camera } from '../../shared/components/cameras.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { CameraLayers, Viewport } from '../../shared/components/views.ts';
import { ValueBlock } from '../../shared/frames/block.ts';
import type { ViewInfo } from '../../shared/frames/views.ts';
import type { Store } from '../ecs/store.ts';
import type { WorldState } from '../world/create-world.ts';
import type { CloseTargets } from './close-targets.ts';
import { NodeList } from './node-list.ts';

/** The two sections that describe a world's views, in the order of drawing. */
export class ViewList {
  /** A record for each view. The caller may add to them, and must `finish` them. */
  readonly cameras: NodeList;
  /** A `ViewInfo[]`. It is empty while no view has a viewport or layers. */
  readonly infos = new ValueBlock('The list of views').set([]);
  readonly #state: WorldState;
  readonly #viewports: Store;
  readonly #layers: Store;
  readonly #infos: ViewInfo[] = [];
  readonly #closeTargets: CloseTargets | undefined;

  constructor(state: WorldState, closeTargets?: CloseTargets) {
    this.#closeTargets = closeTargets;
    const { stores } = state.entities;
    this.#state = state;
    this.#viewports = stores.get(Viewport.spec);
    this.#layers = stores.get(CameraLayers.spec);
    this.cameras = new NodeList(state, stores.get(Camera.spec).fields);
  }

  /** Returns the number of views. */
  capture(blend: boolean): number {
    const count = this.#state.cameras.findViews();
    const { views } = this.#state.cameras;
    let isPlain = this.#closeTargets?.isEmpty ?? true;
    for (let i = 0; i < count; i++) {
      this.cameras.add(views[i], blend);
      if (this.#viewports.has(views[i]) || this.#layers.has(views[i])) isPlain = false;
    }
    if (!isPlain || this.#infos.length > 0) this.#describe(isPlain ? 0 : count);
    return count;
  }

  #describe(count: number): void {
    const infos = this.#infos;
    const { views } = this.#state.cameras;
    infos.length = count;
    for (let i = 0; i < count; i++) {
      const info = (infos[i] ??= { viewport: undefined, layers: undefined });
      info.viewport = readIfAny(this.#viewports, views[i], info.viewport);
      info.layers = readIfAny(this.#layers, views[i], info.layers);
      if (this.#closeTargets) info.layers = this.#closeTargets.layersOfView(views[i], info.layers);
    }
    this.infos.set(infos);
  }
}

function readIfAny<Values extends Record<string, unknown>>(
  store: Store,
  entity: Entity,
  out: Values | undefined,
): Values | undefined {
  return store.has(entity) ? (store.read(entity, out) as Values) : undefined;
}

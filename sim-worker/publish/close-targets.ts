import { ThirdPersonCamera } from '../../shared/components/cameras.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import type { ViewInfo } from '../../shared/frames/views.ts';
import { portable } from '../../shared/math/portable.ts';
import { clamp } from '../../shared/math/scalar.ts';
import type { WorldState } from '../world/create-world.ts';

/** How near a camera may come to its target's upright axis, as a share of its `height`: 0.6 m by default. */
const nearest = 0.4;

/** Each layer has a twin for each target, which stands in for it while a camera is too close. */
const twinsOf = (names: string, target: Entity): string => names.replace(/\S+/g, `engine.close:${target}:$&`);

/**
 * Leaves a hero out of the view of a `ThirdPersonCamera` that a wall has pushed into it. Its shadow stays, and other views
 * still show it. Only the layers that are published change, so this is no state of the world.
 */
export class CloseTargets {
  /** Called for a target whose layers, and its descendants', have changed. */
  onChange: ((target: Entity) => void) | undefined;
  readonly #state: WorldState;
  /** For each camera that is too close, its target. */
  readonly #targets = new Map<Entity, Entity>();

  constructor(state: WorldState) {
    this.#state = state;
  }

  get isEmpty(): boolean {
    return this.#targets.size === 0;
  }

  /** Call before the batches and the views are captured. */
  update(): void {
    const { entities, world } = this.#state;
    if (!entities.stores.has(ThirdPersonCamera.spec)) return;
    const cameras = world.query(ThirdPersonCamera);
    for (let i = 0; i < cameras.length; i++) this.#set(cameras[i], this.#closeTargetOf(cameras[i]));
    if (this.isEmpty) return;
    for (const camera of this.#targets.keys()) if (!cameras.includes(camera)) this.#set(camera, 0);
  }

  /** The layers in which to draw an entity whose own are `names`. */
  layersOf(entity: Entity, names: string): string {
    if (this.isEmpty) return names;
    const targets = [...this.#targets.values()];
    let at = entity;
    while (at && !targets.includes(at)) at = this.#state.hierarchy.parents[at];
    return at ? twinsOf(names, at) : names;
  }

  /** A camera's layers, with their twins. */
  layersOfView(camera: Entity, own: ViewInfo['layers']): ViewInfo['layers'] {
    if (this.isEmpty) return own;
    const { sees, shadowsOf } = own ?? { sees: 'default', shadowsOf: '' };
    const layers = { sees, shadowsOf };
    for (const target of this.#targets.values()) {
      layers[this.#targets.get(camera) === target ? 'shadowsOf' : 'sees'] += ` ${twinsOf(sees, target)}`;
      layers.shadowsOf += ` ${twinsOf(shadowsOf, target)}`;
    }
    return layers;
  }

  #set(camera: Entity, target: Entity): void {
    const before = this.#targets.get(camera) ?? 0;
    if (target === before) return;
    if (target) this.#targets.set(camera, target);
    else this.#targets.delete(camera);
    if (before) this.onChange?.(before);
    if (target) this.onChange?.(target);
  }

  #closeTargetOf(camera: Entity): Entity {
    const { world, poses } = this.#state;
    const { target: targets, extension, height } = world.columns(ThirdPersonCamera);
    const target = world.resolve(targets[camera]);
    // A camera that is close by the game's own choice is left as it is.
    if (!target || extension[camera] > 0.99) return 0;
    const { x, y, z } = poses.columns;
    const eye = poses.row(camera);
    const feet = poses.row(target);
    const beyondEnds = y[eye] - clamp(y[eye], y[feet], y[feet] + height[camera]);
    return portable.hypot(x[eye] - x[feet], beyondEnds, z[eye] - z[feet]) < nearest * height[camera] ? target : 0;
  }
}

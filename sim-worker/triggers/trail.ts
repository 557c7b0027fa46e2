import type { Entity } from '../../shared/components/entity-ref.ts';
import type { Poses } from '../world/poses.ts';
import type { Store } from '../world/store.ts';
import type { BoxList } from './box-list.ts';

/** Where the entities with one component were when triggers were last tested. */
export class Trail {
  /** x, y and z from `entity * 3`. An x of NaN says that it is not known. */
  last: Float32Array;
  #next: Float32Array;
  readonly #poses: Poses;

  constructor(capacity: number, store: Store, poses: Poses) {
    this.last = new Float32Array((capacity + 1) * 3);
    this.#next = new Float32Array((capacity + 1) * 3);
    this.#poses = poses;
    store.watchers.push((entity, change) => {
      if (change === 'add') this.break(entity);
    });
  }

  /** Whether an entity went from `last` to where it is by travelling there. */
  isUnbroken(entity: Entity): boolean {
    const { last } = this;
    return (
      Number.isFinite(last[entity * 3] + last[entity * 3 + 1] + last[entity * 3 + 2]) && !this.#poses.jumped.has(entity)
    );
  }

  /** Notes where an entity is, which `advance` will make its last position. */
  note(entity: Entity, row: number): void {
    this.#write(this.#next, entity, row);
  }

  advance(): void {
    const { last } = this;
    this.last = this.#next;
    this.#next = last;
  }

  break(entity: Entity): void {
    this.last[entity * 3] = NaN;
  }

  /** Makes an entity's next sweep start from where it is. */
  restart(entity: Entity): void {
    this.#write(this.last, entity, this.#poses.row(entity));
  }

  /** Adds the box that holds an entity all along its way, unless it is nowhere. */
  addBox(boxes: BoxList, entity: Entity, row: number, extents: Float64Array): void {
    const { columns } = this.#poses;
    const x = columns.x[row];
    const y = columns.y[row];
    const z = columns.z[row];
    if (!Number.isFinite(x + y + z + extents[0] + extents[1] + extents[2])) return;
    const from = this.isUnbroken(entity) ? this.last : this.#next;
    const { bounds } = boxes;
    const at = boxes.count * 6;
    // A middle and a half-length, since Math.min and Math.max would be six branches that cannot be predicted.
    const halfX = (from[entity * 3] - x) / 2;
    const halfY = (from[entity * 3 + 1] - y) / 2;
    const halfZ = (from[entity * 3 + 2] - z) / 2;
    bounds[at] = x + halfX - Math.abs(halfX) - extents[0];
    bounds[at + 1] = y + halfY - Math.abs(halfY) - extents[1];
    bounds[at + 2] = z + halfZ - Math.abs(halfZ) - extents[2];
    bounds[at + 3] = x + halfX + Math.abs(halfX) + extents[0];
    bounds[at + 4] = y + halfY + Math.abs(halfY) + extents[1];
    bounds[at + 5] = z + halfZ + Math.abs(halfZ) + extents[2];
    boxes.entities[boxes.count++] = entity;
  }

  #write(positions: Float32Array, entity: Entity, row: number): void {
    const { x, y, z } = this.#poses.columns;
    positions[entity * 3] = x[row];
    positions[entity * 3 + 1] = y[row];
    positions[entity * 3 + 2] = z[row];
  }
}

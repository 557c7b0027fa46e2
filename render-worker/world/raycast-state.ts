import type { Ray } from 'three';

/** A raycast in progress. Each hit sets `entity` and `far`, so that only a nearer hit can replace it. */
export interface RaycastState {
  readonly ray: Ray;
  readonly near: number;
  readonly blend: number;
  readonly onlyPickable: boolean;
  /** The layers that it can hit. */
  readonly sees: readonly string[];
  /** The refs of entities that it passes through. Plugins' batches take no notice of it. */
  readonly ignored?: ReadonlySet<number>;
  far: number;
  entity: number;
}

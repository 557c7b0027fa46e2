import {
  BufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type BufferGeometry,
  type Material,
  type WebGLRenderer,
} from 'three';
import type { Frame } from '../../shared/frames/frame.ts';
import type { batchKeys } from '../../shared/frames/render-sections.ts';
import { createArrangement, type View } from '../arranging/arrangement.ts';
import type { AssetStore } from '../assets/asset-store.ts';
import type { Extensions } from '../extensions/extensions.ts';
import type { Library, Look } from '../looks/library.ts';
import type { Report } from '../report.ts';
import { watchSections } from '../stage/watch-sections.ts';
import type { Instancing } from './instancing.ts';
import { anyPoseMoved, drawnSections } from './pose-sections.ts';
import { createSlotBuffers, type SlotBuffers } from './slot-buffers.ts';

export type BatchKeys = ReturnType<typeof batchKeys>;

export interface BatchServices {
  instancing: Instancing;
  library: Library;
  report: Report;
  assets: AssetStore;
  extensions: Extensions;
  renderer: WebGLRenderer;
}

/** All the entities of a world that have one geometry and one material, drawn by instancing. */
export interface Batch {
  readonly keys: BatchKeys;
  readonly mesh: Mesh<BufferGeometry, Material>;
  readonly moving: boolean;
  /** Says whether the frame has anything new for it. */
  update(): boolean;
  upload(view: View): void;
  /** Releases its look too. */
  dispose(): void;
}

export function createBatch(frame: Frame, keys: BatchKeys, look: Look, instancing: Instancing): Batch {
  const geometry = instancedCopy(look.geometry);
  const mesh = new ((look.drawnAs ?? Mesh) as typeof Mesh)(geometry, look.material);
  // The mesh stays at the origin; only the shader knows where the instances are.
  mesh.matrixAutoUpdate = false;
  instancing.enableShadows(mesh, look.makeCaster);
  const arrangement = createArrangement(frame, keys, mesh);

  const hasChanged = watchSections(frame, drawnSections(keys));
  const hasNewSlots = watchSections(frame, [keys.entities]);
  // Made at the first upload, as a batch can exist while there is no context.
  let buffers: SlotBuffers | undefined;
  let uploaded = false;
  let reordered = false;
  let slots = 0;

  return {
    keys,
    mesh,
    get moving() {
      return anyPoseMoved(frame, keys);
    },
    update() {
      if (hasNewSlots()) {
        slots = frame.view(keys.entities, Float64Array).length;
        mesh.visible = slots > 0;
      }
      arrangement.update();
      if (!hasChanged()) return false;
      uploaded = false;
      return true;
    },
    upload(view) {
      if (!mesh.visible) return;
      const sections = arrangement.arrange(slots, view);
      if (reordered !== (sections !== frame)) {
        reordered = !reordered;
        buffers?.dispose();
        buffers = undefined;
      } else if (uploaded && !reordered) return;
      (buffers ??= createSlotBuffers(instancing, geometry, keys, reordered ? mesh.uuid : '')).upload(sections);
      arrangement.rebind();
      uploaded = true;
    },
    dispose() {
      mesh.removeFromParent();
      geometry.dispose();
      buffers?.dispose();
      look.release();
    },
  };
}

/** Shares the arrays but not the attributes: disposing a geometry frees those, whoever else is using them. */
function instancedCopy(source: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  for (const [name, { array, itemSize, normalized }] of Object.entries(source.attributes)) {
    geometry.setAttribute(name, new BufferAttribute(array, itemSize, normalized));
  }
  if (source.index) geometry.setIndex(new BufferAttribute(source.index.array, 1));
  geometry.boundingSphere = source.boundingSphere;
  return geometry;
}

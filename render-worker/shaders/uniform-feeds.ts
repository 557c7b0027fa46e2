import type { Frame } from '../../shared/frames/frame.ts';
import { renderKeys, uniformsKey } from '../../shared/frames/render-sections.ts';
import { lerp } from '../../shared/math/scalar.ts';
import type { Batch } from '../batches/batch.ts';
import { watchSections } from '../stage/watch-sections.ts';
import { createWorldClock } from '../stage/world-clock.ts';
import type { WorldPart } from '../stage/world-part.ts';
import { feedsOf, type ShaderFeeds } from './build-shader-material.ts';

interface FedMaterial {
  feeds: ShaderFeeds;
  /** Floats in each half of its section. */
  length: number;
  key: string;
  hasChanged(): boolean;
}

/** Gives the custom materials of a world's batches their uniforms, just before it is drawn, as worlds share materials. */
export function createUniformFeeds(frame: Frame, world: number, batches: readonly Batch[]): WorldPart {
  const keys = renderKeys(world);
  const clock = createWorldClock(frame, world);
  const hasNewList = watchSections(frame, [keys.batches, keys.looks]);
  let materials: FedMaterial[] = [];

  function list(): FedMaterial[] {
    return batches.flatMap(({ mesh }): FedMaterial | [] => {
      const feeds = feedsOf(mesh.material);
      if (!feeds) return [];
      const key = uniformsKey(world, feeds.spec.name);
      const length = feeds.spec.fedUniforms.reduce((sum, { width }) => sum + width, 0);
      return { feeds, length, key, hasChanged: watchSections(frame, [key]) };
    });
  }

  function isMoving({ feeds, key, length }: FedMaterial): boolean {
    for (let at = 0; at < length; at++) if (frame.double(key, at) !== frame.double(key, length + at)) return true;
    return feeds.readsTime && clock.moving;
  }

  return {
    get moving() {
      return materials.some(isMoving);
    },
    update() {
      if (hasNewList()) materials = list();
      const ticked = clock.update();
      let changed = false;
      for (let i = 0; i < materials.length; i++) {
        if (materials[i].hasChanged() || (ticked && materials[i].feeds.readsTime)) changed = true;
      }
      return changed;
    },
    prepare(blend) {
      for (let index = 0; index < materials.length; index++) {
        const { feeds, key, length } = materials[index];
        const { uniforms, spec } = feeds;
        uniforms.worldTime.value = clock.at(blend);
        let at = 0;
        for (const { name, width } of spec.fedUniforms) {
          for (let i = 0; i < width; i++, at++) {
            const value = lerp(frame.double(key, at), frame.double(key, length + at), blend);
            if (width === 1) uniforms[name].value = value;
            else (uniforms[name].value as Float32Array)[i] = value;
          }
        }
      }
    },
    dispose() {},
  };
}

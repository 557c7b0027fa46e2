import type { AssetFacts, SceneAssets } from '../../shared/assets/assets.ts';
import { findAsset } from '../../shared/assets/find-asset.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { Animator, clipText, Model } from '../../shared/components/models.ts';
import { fail, listNames } from '../../shared/errors/triptych-error.ts';
import { noClip } from '../../shared/frames/clip-records.ts';
import type { Entities } from '../world/entities.ts';

type ClipFacts = NonNullable<AssetFacts['clips']>;

/** Looks up the clips of a world's models. */
export interface Clips {
  /** Those of an entity's `Model`. */
  of(entity: Entity): ClipFacts;
  /** The index of the clip that its `Animator` names, or `noClip`. */
  playing(entity: Entity): number;
  /** The index of a model's clip; `noClip` for the empty name. Throws if the model has no such clip. */
  find(model: string, clip: string): number;
}

/** Also makes the world refuse a `Model` or an `Animator` that names what its scene has not loaded. */
export function createClips(entities: Entities, assets: SceneAssets): Clips {
  const model = entities.store(Model.spec);
  const animator = entities.store(Animator.spec);
  const indexes = new Map<string, Map<string, number>>();
  for (const [name, { clips = [] }] of Object.entries(assets)) {
    const byPlace = clips.map((_, index) => [clipText(index), index] as const);
    // Reversed, so that the first of two clips with one name is the one found.
    const byName = clips.map((clip, index) => [clip.name, index] as const).toReversed();
    indexes.set(name, new Map([...byPlace, ...byName, ['', noClip]]));
  }

  function find(modelName: string, clip: string): number {
    const index = indexes.get(modelName)?.get(clip);
    if (index !== undefined) return index;
    const known = listNames((findAsset(assets, modelName, 'model').clips ?? []).map(({ name }) => name));
    return fail('UNKNOWN_CLIP', `Model "${modelName}" has no clip "${clip}". Its clips: ${known}.`);
  }

  model.guard = ({ name = '' }) => void findAsset(assets, name as string, 'model');
  animator.guard = ({ clip, time = 0, speed = 1 }, entity, together) => {
    if (!Number.isFinite(time) || !Number.isFinite(speed)) {
      fail('BAD_VALUE', "An Animator's `time` and `speed` must be finite.");
    }
    if (!clip) return;
    const coming = together?.findLast((other) => other?.spec?.name === Model.spec.name);
    if (!coming && !entities.has(entity, model)) {
      fail('MISSING_COMPONENT', `Clip "${clip as string}" has no Model to play on. Add the Model first, or with it.`);
    }
    find(coming ? ((coming.values?.name as string) ?? '') : model.text(entity, 'name'), clip as string);
  };
  // The clips that are fading out are known by their places in the model that has gone.
  const fades = animator.field('fade').column;
  model.watchers.push((entity) => {
    fades[entity] = 0;
  });

  return {
    find,
    of: (entity) => assets[model.text(entity, 'name')].clips ?? [],
    playing: (entity) => indexes.get(model.text(entity, 'name'))?.get(animator.text(entity, 'clip')) ?? noClip,
  };
}

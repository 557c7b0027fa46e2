import { defaultCameraPose } from '../../shared/components/cameras.ts';
import { Hidden } from '../../shared/components/drawing.ts';
import { Block, ValueBlock } from '../../shared/frames/block.ts';
import { trackingKeys, Visibility } from '../../shared/frames/tracking-sections.ts';
import { Timing } from '../../shared/frames/render-sections.ts';
import type { WorldState } from '../world/create-world.ts';
import { nearestWith } from '../world/nearest-with.ts';
import type { TimedCapture } from './capture.ts';
import { NodeList } from './node-list.ts';
import { ViewList } from './view-list.ts';

export interface Tracking extends TimedCapture {
  /** The ref that is tracked in each slot. */
  readonly refs: readonly number[];
  /** A negated ref asks for the entity's descendants too. A ref of 0 frees the slot. */
  track(slot: number, ref: number): void;
}

/** Publishes to main the poses of the cameras, and of the entities that main's labels and sounds follow. */
export function createTracking(state: WorldState): Tracking {
  const { entities, hierarchy } = state;
  const keys = trackingKeys(state.id);
  const hidden = entities.stores.get(Hidden.spec);
  const views = new ViewList(state);
  const poses = new NodeList(state, []);
  const asked = new Block(Float64Array);
  const timing = new Block(Float64Array, 2);
  const refs: number[] = [];
  const descendants = new ValueBlock('The descendants of labelled entities').set([]);
  let areDescendantsStale = false;
  let wereDescendantsWanted = false;
  hierarchy.watchers.push(() => (areDescendantsStale = wereDescendantsWanted));

  function descendantsOf(ref = 0): number[] {
    const root = (ref < 0 && entities.ids.resolve(-ref)) || 0;
    const found: number[] = [];
    for (let at = root && hierarchy.nextUnder(root, root); at; at = hierarchy.nextUnder(root, at))
      found.push(entities.ids.refs[at]);
    return found;
  }

  return {
    refs,
    track(slot, ref) {
      areDescendantsStale = wereDescendantsWanted ||= ref < 0;
      refs[slot] = ref;
      while (refs.at(-1) === 0) refs.pop();
    },
    capture(blend) {
      if (views.capture(blend) === 0) {
        views.cameras.add(0, blend);
        views.cameras.place(defaultCameraPose);
      }
      views.cameras.finish();

      if (areDescendantsStale) descendants.set(Array.from(refs, (ref) => descendantsOf(ref)));
      areDescendantsStale = false;
      asked.resize(refs.length * 2);
      for (let slot = 0; slot < refs.length; slot++) {
        const entity = entities.ids.resolve(Math.abs(refs[slot] ?? 0)) ?? 0;
        const visibility = !entity ? 'gone' : nearestWith(state, entity, hidden) ? 'hidden' : 'shown';
        asked.write(slot * 2, refs[slot] ?? 0);
        asked.write(slot * 2 + 1, Visibility[visibility]);
        poses.add(entity, blend);
      }
      poses.finish();
    },
    schedule(start, duration) {
      timing.write(Timing.start, start);
      timing.write(Timing.duration, duration);
    },
    put(put) {
      put(keys.timing, timing);
      put(keys.camera, views.cameras.block);
      put(keys.views, views.infos);
      put(keys.asked, asked);
      put(keys.poses, poses.block);
      put(keys.descendants, descendants);
    },
  };
}

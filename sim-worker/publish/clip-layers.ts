import { Hidden } from '../../shared/components/drawing.ts';
import { Animator, Model } from '../../shared/components/models.ts';
import { Block } from '../../shared/frames/block.ts';
import { clipRecordLength, Layer, layerCount, noClip } from '../../shared/frames/clip-records.ts';
import { renderKeys } from '../../shared/frames/render-sections.ts';
import { fadeProgress } from '../animation/fade.ts';
import type { WorldState } from '../world/create-world.ts';
import { nearestWith } from '../world/nearest-with.ts';
import type { Capture } from './capture.ts';

/** Publishes which clips each animated model shows, at this tick and the one before. */
export function createClipLayers(state: WorldState): Capture {
  const { world, entities, clips } = state;
  const key = renderKeys(state.id).clips;
  const hidden = entities.store(Hidden.spec);
  const { time, step, loop, fade, faded, oldClips, oldTimes, oldSpeeds, oldLoops, oldWeights } =
    world.columns(Animator);
  const block = new Block(Float64Array);

  function writeLayer(at: number, clip: number, loops = 0, from = 0, to = 0, fromWeight = 0, toWeight = 0): void {
    block.write(at + Layer.clip, clip);
    block.write(at + Layer.loop, loops);
    block.write(at + Layer.previousTime, from);
    block.write(at + Layer.time, to);
    block.write(at + Layer.previousWeight, fromWeight);
    block.write(at + Layer.weight, toWeight);
  }

  return {
    capture(blend) {
      let end = 0;
      const animated = world.query(Animator, Model);
      for (let index = 0; index < animated.length; index++) {
        const e = animated[index];
        if (nearestWith(state, e, hidden)) continue;
        let at = end;
        end += clipRecordLength;
        if (end > block.length) block.resize(end);
        block.write(at++, entities.refs[e]);

        const fadedBefore = faded[e] - (blend ? world.time.delta : 0);
        const before = fadeProgress(fadedBefore, fade[e]);
        const now = fadeProgress(faded[e], fade[e]);
        const clip = clips.playing(e);
        if (clip === noClip) writeLayer(at, noClip);
        else writeLayer(at, clip, loop[e], time[e] - (blend ? step[e] : 0), time[e], before, now);

        for (let i = e * (layerCount - 1), last = i + layerCount - 1; i < last; i++) {
          at += Layer.length;
          const weight = oldWeights[i];
          const from = oldTimes[i] + oldSpeeds[i] * fadedBefore;
          const to = oldTimes[i] + oldSpeeds[i] * faded[e];
          if (weight === 0 || before === 1) writeLayer(at, noClip);
          else writeLayer(at, oldClips[i], oldLoops[i], from, to, weight * (1 - before), weight * (1 - now));
        }
      }
      block.resize(end);
    },
    put: (put) => put(key, block),
  };
}

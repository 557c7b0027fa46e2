import type { ManagerDef } from 'triptych-engine';
import type { Outpost } from '../contract.ts';

/** Seconds for which the world goes on after a defeat. */
const aftermath = 2;

/** Stops time soon after a defeat, so that the fight stays within reach of a rewind. A rewind brings its own time scale back. */
export const endingManager: ManagerDef<Outpost> = {
  name: 'outpost.EndingManager',
  scenes: ['outpost/siege'],
  init({ engine: { modes, time }, own, watch }) {
    watch('timeSinceSceneLoad', () => {
      const mode = modes.current;
      if (mode?.id === 'ended' && !mode.props.won && time.elapsed > mode.pushedAt + aftermath) time.scale = 0;
    });
    own(() => (time.scale ||= 1));
  },
};

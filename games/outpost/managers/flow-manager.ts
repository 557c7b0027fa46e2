import type { Engine, ManagerDef } from 'triptych-engine';
import type { TransitionOptions } from 'triptych-engine/shared';
import type { Outpost } from '../contract.ts';

const transition: TransitionOptions = { type: 'fade', duration: 0.5, color: 0x1c1530 };

export async function pause({ scenes, modes }: Engine<Outpost>): Promise<void> {
  if (modes.isActive('fighting') && !scenes.isLoading) await scenes.push('outpost/pause', { pause: true });
}

export const flowManager: ManagerDef<Outpost> = {
  name: 'outpost.FlowManager',
  scope: 'game',
  actions: {
    'outpost.start': ({ engine, payload: wave }) =>
      engine.navigation.replace('outpost/siege', { params: { wave }, transition }),
    // The game counts as paused while the player holds Rewind.
    'outpost.pause': { whilePaused: true, handler: ({ engine }) => pause(engine) },
    'outpost.quit': {
      whilePaused: true,
      handler: ({ engine }) => engine.navigation.replace('outpost/title', { transition }),
    },
  },
  init({ engine, watch }) {
    // The browser keeps the Escape that ends a pointer lock to itself.
    let wasLocked = false;
    watch('engine.pointerLocked', (isLocked) => {
      const isInPlay = engine.isSimRunning() || engine.read('engine.rewinding');
      if (wasLocked && !isLocked && isInPlay) void pause(engine);
      wasLocked = isLocked;
    });
  },
};

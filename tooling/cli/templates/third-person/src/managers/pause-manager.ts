import type { Engine, ManagerDef } from 'triptych-engine';
import type { Cove } from '../contract.ts';

/** Lays the menu over the level, unless it is there already or on its way. */
function pause({ scenes }: Engine<Cove>): void {
  if (scenes.stack.length === 1 && !scenes.isLoading) void scenes.push('cove/menu', { pause: true });
}

export const pauseManager: ManagerDef<Cove> = {
  name: 'PauseManager',
  scope: 'game',
  actions: { 'cove.pause': ({ engine }) => pause(engine) },
  init({ engine, watch }) {
    // While the mouse is locked, Escape frees it and never reaches the game. So losing the lock pauses too.
    let wasLocked = false;
    watch('engine.pointerLocked', (locked) => {
      if (wasLocked && !locked) pause(engine);
      wasLocked = locked;
    });
  },
};

import type { Engine, ManagerDef } from 'triptych-engine';
import type { Cove } from '../contract.ts';

function pause({ scenes }: Engine<Cove>): void {
  if (scenes.stack.length === 1 && !scenes.isLoading) void scenes.push('cove/menu', { pause: true });
}

export const pauseManager: ManagerDef<Cove> = {
  name: 'PauseManager',
  scope: 'game',
  actions: { 'cove.pause': ({ engine }) => pause(engine) },
  init({ engine, watch }) {
    // While the mouse is locked, the browser takes Escape for itself, and frees the mouse.
    let wasLocked = false;
    watch('engine.pointerLocked', (locked) => {
      if (wasLocked && !locked) pause(engine);
      wasLocked = locked;
    });
  },
};

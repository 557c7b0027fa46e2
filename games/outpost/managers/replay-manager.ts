import type { ManagerDef } from 'triptych-engine';
import type { StoreApi } from 'zustand/vanilla';
import type { Outpost } from '../contract.ts';
import type { MenuState } from '../store.ts';

/** Records each siege, with its rewinds, so that the player can watch it again. */
export const createReplayManager = (menu: StoreApi<MenuState>): ManagerDef<Outpost> => ({
  name: 'outpost.ReplayManager',
  scenes: ['outpost/siege'],
  init({ engine, own, registerUIAction, watch }) {
    const record = () => engine.record({ hashEvery: 60 });
    let recording = record();
    let isStopped = false;

    registerUIAction('outpost.watch', async () => {
      isStopped = true;
      const { divergence } = await engine.replay(await recording.stop(), { speed: 2 });
      if (divergence) menu.setState({ notice: 'The replay went differently.' });
    });
    // A player who watches a defeat, and then takes it back, starts a new recording from where the rewind ends.
    watch('engine.rewinding', (isRewinding) => {
      if (isStopped && !isRewinding) [recording, isStopped] = [record(), false];
    });
    own(() => void recording.stop().catch(() => {}));
  },
});

import type { ManagerDef } from 'triptych-engine';
import type { HubContract } from '../contract.ts';

/** Lives as long as the engine, so that the way back is there in every game. */
export const returnManager: ManagerDef<HubContract> = {
  name: 'hub.ReturnManager',
  scope: 'app',
  actions: {
    'hub.return': { whilePaused: true, handler: ({ engine }) => engine.navigation.loadScene('hub/home') },
  },
  init(ctx) {
    ctx.registerReadSource('hub.isAway', ({ activeGameId = 'hub' }) => activeGameId !== 'hub');
    // The play state and the time scale are the engine's, so a game that was left paused would freeze the next.
    ctx.watch('activeGameId', () => {
      ctx.engine.time.scale = 1;
      ctx.engine.play();
    });
  },
};

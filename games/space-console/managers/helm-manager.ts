import type { ManagerDef } from 'triptych-engine';
import { createStore } from 'zustand/vanilla';
import { Orders, type SpaceConsole } from '../contract.ts';
import { toSetting } from './setting.ts';

/** Owns the throttle, and the jump between the scenes. */
export const helmManager: ManagerDef<SpaceConsole> = {
  name: 'space-console.HelmManager',
  scope: 'game',
  init(ctx) {
    const helm = createStore(() => ({ throttle: 0.6 }));
    ctx.registerReadSource('space-console.throttle', () => helm.getState().throttle);
    ctx.registerProjection('space-console.throttle', helm, (state, world) => world.setResource(Orders, state));
    ctx.registerUIAction('space-console.setThrottle', ({ payload }) => {
      helm.setState({ throttle: toSetting('throttle', payload, 0, 1) });
    });
  },
  actions: {
    'space-console.jump'({ engine }) {
      engine.audio.play('jump');
      const next = engine.read('space-console.ship').warp ? 'space-console/station' : 'space-console/warp';
      return engine.navigation.replace(next, { transition: { type: 'dissolve', duration: 1.2 } });
    },
  },
};

import type { ManagerDef } from 'triptych-engine';
import type { Demo } from './contract.ts';
import { progress } from './progress.ts';

// #region manager
export const raceManager: ManagerDef<Demo> = {
  name: 'RaceManager',
  scenes: ['demo/level'],
  init(ctx) {
    ctx.registerReadSource('raceTime', ({ time }) => time.timeSince('race'));
  },
  actions: {
    // #region push
    'demo.startRace'({ payload: { course }, engine }) {
      engine.time.mark('race');
      engine.modes.push('racing', { course, onComplete: (won) => progress.setState({ won }) });
    },
    // #endregion push
  },
};
// #endregion manager

// #region while-paused
export const shopManager: ManagerDef<Demo> = {
  name: 'ShopManager',
  scope: 'game',
  actions: {
    'demo.buy': {
      whilePaused: true,
      handler({ payload: item }) {
        const { coins, items } = progress.getState();
        if (coins < 5 || items.includes(item)) return false;
        progress.setState({ coins: coins - 5, items: [...items, item] });
        return true;
      },
    },
  },
};
// #endregion while-paused

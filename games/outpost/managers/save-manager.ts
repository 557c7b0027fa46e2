import type { ManagerDef } from 'triptych-engine';
import type { StoreApi } from 'zustand/vanilla';
import type { Outpost } from '../contract.ts';
import type { MenuState } from '../store.ts';
import { pause } from './flow-manager.ts';

const slot = 'siege';

export function createSaveManager(menu: StoreApi<MenuState>): ManagerDef<Outpost> {
  const complain = ({ message }: Error): void => menu.setState({ notice: message });

  return {
    name: 'outpost.SaveManager',
    scope: 'game',
    actions: {
      'outpost.save': {
        whilePaused: true,
        handler({ engine }) {
          menu.setState({ notice: '' });
          return engine.saves.save(slot).then(() => menu.setState({ canContinue: true, notice: 'Saved' }), complain);
        },
      },
      'outpost.continue': {
        whilePaused: true,
        async handler({ engine }) {
          // A save may be from the thick of a fight, so it opens paused.
          await engine.saves.load(slot).then(() => pause(engine), complain);
        },
      },
    },
    async init({ engine, own }) {
      own(engine.modes.on('modeChange', () => menu.setState({ notice: '' })));
      const slots = await engine.saves.list().catch(() => []);
      menu.setState({ canContinue: slots.length > 0 });
    },
  };
}

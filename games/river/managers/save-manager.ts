import type { ManagerDef } from 'triptych-engine';
import { autosave, slot } from '../../common/autosave.ts';
import type { RiverContract } from '../contract.ts';
import type { MenuStore, RiverStore } from '../store.ts';
import { iris } from './journey-manager.ts';

const tell = (menu: MenuStore, notice: string): void => menu.setState({ notice });

/** Keeps one journey, from setting off until the lake. */
export const createSaveManager = (store: RiverStore, menu: MenuStore): ManagerDef<RiverContract> => ({
  name: 'river.SaveManager',
  scope: 'game',
  async init(ctx) {
    const { modes, navigation, saves, scenes } = ctx.engine;
    // In the hub, a reload or the Forward button leads straight to a place, whose fresh start would be saved.
    if (ctx.scenePath !== 'river/title' && !ctx.restored) {
      await saves.load(slot).catch(async (error: Error) => {
        tell(menu, error.message);
        if (!ctx.signal.aborted) await navigation.replace('river/title');
      });
    }
    const isUnderWay = (): boolean => ['river/marsh', 'river/forest'].includes(scenes.stack[0]);
    autosave(ctx, { store, when: isUnderWay, tell: (notice) => tell(menu, notice) });
    ctx.own(
      modes.on('modeChange', (mode) => {
        if (mode?.id === 'ending') saves.delete(slot).catch((error: Error) => tell(menu, error.message));
      }),
    );
  },
});

export const createTitleManager = (menu: MenuStore): ManagerDef<RiverContract> => ({
  name: 'river.TitleManager',
  scenes: ['river/title'],
  async init({ engine }) {
    try {
      menu.setState({ canContinue: (await engine.saves.list()).length > 0 });
    } catch (error) {
      tell(menu, (error as Error).message);
    }
  },
  dispose: () => menu.setState({ canContinue: false }),
  actions: {
    // #region continue
    async 'river.begin'({ engine }) {
      const found = await engine.saves.load(slot, { transition: iris }).catch((error: Error) => {
        tell(menu, error.message);
        // A browser that keeps no saves at all can still play.
        return menu.getState().canContinue;
      });
      if (!found) await engine.dispatch('river.newGame');
    },
    // #endregion continue
  },
});

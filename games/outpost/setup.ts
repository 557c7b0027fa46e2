import { defineGame } from 'triptych-engine';
import { assets } from './assets.ts';
import type { Outpost } from './contract.ts';
import { endingManager } from './managers/ending-manager.ts';
import { flowManager } from './managers/flow-manager.ts';
import { createQualityManager } from './managers/quality-manager.ts';
import { createReplayManager } from './managers/replay-manager.ts';
import { createSaveManager } from './managers/save-manager.ts';
import { soundManager } from './managers/sound-manager.ts';
import { modes } from './modes.ts';
import { createMenu, createSettings } from './store.ts';
import pause from './ui/pause.html?raw';
import quality from './ui/quality.html?raw';
import title from './ui/title.html?raw';
import './ui/outpost.css';

const withQuality = (menu: string): string => menu.replace('<!-- quality.html -->', quality);

export const game = defineGame<Outpost>(() => {
  const [menu, settings] = [createMenu(), createSettings()];
  return {
    id: 'outpost',
    scenes: [
      { id: 'outpost/title', assets, capacity: 1024, ui: withQuality(title) },
      {
        id: 'outpost/siege',
        assets,
        capacity: 8192,
        rewind: true,
        defaultMode: 'fighting',
        setup: ({ params }) => menu.setState({ firstWave: params?.wave }),
      },
      {
        id: 'outpost/pause',
        defaultMode: 'paused',
        ui: withQuality(pause),
        // A link can name any scene.
        setup(ctx) {
          if (ctx.engine.scenes.current !== 'outpost/siege') ctx.redirect('outpost/title');
        },
      },
    ],
    modes,
    stores: { menu, settings },
    saves: { skipStores: ['menu', 'settings'] },
    managers: [
      flowManager,
      endingManager,
      soundManager,
      createQualityManager(settings),
      createSaveManager(menu),
      createReplayManager(menu),
    ],
  };
});

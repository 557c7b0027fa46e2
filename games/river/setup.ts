import { defineGame } from 'triptych-engine';
import type { RiverContract } from './contract.ts';
import { createDialogueManager } from './managers/dialogue-manager.ts';
import { createJourneyManager } from './managers/journey-manager.ts';
import { createRaceManager } from './managers/race-manager.ts';
import { modes } from './modes.ts';
import { progressProjection } from './projections.ts';
import { createRiverStore } from './store.ts';
import pauseButton from './ui/pause-button.html?raw';
import pause from './ui/pause.html?raw';
import title from './ui/title.html?raw';
import './ui/river.css';

const capacity = 4096;

export const game = defineGame<RiverContract>(() => {
  const store = createRiverStore();
  return {
    id: 'river',
    scenes: [
      { id: 'river/title', capacity, defaultMode: 'title', ui: title },
      { id: 'river/marsh', capacity, defaultMode: 'explore', ui: pauseButton },
      { id: 'river/forest', capacity, defaultMode: 'explore', ui: pauseButton },
      { id: 'river/lake', capacity, defaultMode: 'ending' },
      { id: 'river/pause', defaultMode: 'paused', ui: pause },
    ],
    modes,
    stores: { river: store },
    managers: [createJourneyManager(store), createDialogueManager(store), createRaceManager(store)],
    projections: [progressProjection(store)],
  };
});

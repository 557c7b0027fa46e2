import type { ManagerDef } from 'triptych-engine';
import type { TransitionOptions } from 'triptych-engine/shared';
import type { RiverContract } from '../contract.ts';
import { newJourney, type RiverStore } from '../store.ts';
import { waterways } from '../waterways.ts';

export const iris: TransitionOptions = { type: 'iris', duration: 0.6, color: 0x14282e };
const dissolve: TransitionOptions = { type: 'dissolve', duration: 1.1 };
const crossfade: TransitionOptions = { type: 'crossfade', duration: 1 };

/** Takes the player from place to place. Each replaces the last in the history, so that Back leaves the game. */
export const createJourneyManager = (store: RiverStore): ManagerDef<RiverContract> => ({
  name: 'river.JourneyManager',
  scope: 'game',
  actions: {
    'river.newGame'({ engine }) {
      store.setState(newJourney());
      return engine.navigation.replace('river/marsh', { transition: iris });
    },
    'river.travel': ({ engine, payload }) =>
      engine.navigation.replace(waterways[payload].leadsTo, { transition: dissolve }),
    'river.playAgain': ({ engine }) => engine.navigation.replace('river/title', { transition: crossfade }),
    'river.wakeLotus'({ payload: { waterway, index } }) {
      store.setState(({ lotuses }) => ({ lotuses: { ...lotuses, [waterway]: [...lotuses[waterway], index] } }));
    },
  },
});

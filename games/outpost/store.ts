import { is, object, picklist } from 'valibot';
import { persist } from 'zustand/middleware';
import { createStore, type StoreApi } from 'zustand/vanilla';

/** `low` suits a weak phone. The rules are the same at each. */
export const qualities = {
  low: { pixelRatio: 0.75, shadows: false, bloom: false, particles: 0.35 },
  medium: { pixelRatio: 1, shadows: true, bloom: false, particles: 0.7 },
  high: { pixelRatio: 2, shadows: true, bloom: true, particles: 1 },
};

export type Quality = keyof typeof qualities;

export interface Settings {
  quality: Quality;
}

export interface MenuState {
  canContinue: boolean;
  /** The wave that this siege began with, and that "Play again" begins with. */
  firstWave?: number | undefined;
  /** How the last save, load or replay went, in words for the player. */
  notice: string;
}

const StoredSettings = object({ quality: picklist(['low', 'medium', 'high']) });

export const createSettings = (): StoreApi<Settings> =>
  createStore<Settings>()(
    persist((): Settings => ({ quality: 'high' }), {
      name: 'outpost.settings',
      merge: (stored, defaults) => (is(StoredSettings, stored) ? stored : defaults),
    }),
  );

export const createMenu = (): StoreApi<MenuState> => createStore(() => ({ canContinue: false, notice: '' }));

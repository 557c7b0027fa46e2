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
  /** How the last save, load or replay went, in words for the player. */
  notice: string;
}

export const createSettings = (): StoreApi<Settings> =>
  createStore<Settings>()(persist((): Settings => ({ quality: 'high' }), { name: 'outpost.settings' }));

export const createMenu = (): StoreApi<MenuState> => createStore(() => ({ canContinue: false, notice: '' }));

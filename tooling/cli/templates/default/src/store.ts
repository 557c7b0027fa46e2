import { createStore } from 'zustand/vanilla';

interface Records {
  /** The fastest round so far, in seconds. */
  best: number | null;
  /** Whether the last round set it. */
  beaten: boolean;
}

export const records = createStore<Records>(() => ({ best: null, beaten: false }));

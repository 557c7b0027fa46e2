import { createStore, type StoreApi } from 'zustand/vanilla';
import { catalog } from './catalog.ts';
import { layOut, type Layout, type Orientation } from './layout.ts';

export interface HubState {
  layout: Layout;
  cards: { scene: string; title: string; blurb: string; x: number; y: number }[];
  /** The scene whose card has the pointer or the focus. */
  raised?: string | undefined;
}

export type HubStore = StoreApi<HubState>;

export function arrange(orientation: Orientation): HubState {
  const layout = layOut(catalog.length, orientation);
  return {
    layout,
    cards: catalog.map(({ scene, title, blurb }, at) => ({ scene, title, blurb, ...layout.spots[at] })),
  };
}

export const createHubStore = (): HubStore => createStore(() => arrange('landscape'));

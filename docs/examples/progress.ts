import type { ProjectionDef } from 'triptych-engine';
import { Mesh, Transform } from 'triptych-engine/shared';
import { createStore } from 'zustand/vanilla';
import { Gate } from './contract.ts';

// #region projection
interface Progress {
  won: boolean;
  coins: number;
  items: string[];
}

export const progress = createStore<Progress>(() => ({ won: false, coins: 10, items: [] }));

export const gate: ProjectionDef<Progress> = {
  name: 'gate',
  store: progress,
  select: ({ won }) => won,
  sync: ({ won }, world) => world.setResource(Gate, { open: won }),
};
// #endregion projection

// #region sync
export const shelf: ProjectionDef<Progress> = {
  name: 'shelf',
  store: progress,
  select: ({ items }) => items,
  sync({ items }, world) {
    const mirrored = items.map((item, x) => ({ key: item, components: [Transform({ x }), Mesh()] }));
    world.sync('shelf', mirrored);
  },
};
// #endregion sync

import { defineComponent, type Contract, type EntityRef } from 'triptych-engine/shared';
import type { HubState } from './store.ts';

/** Part of the card that opens `scene`. */
export const Opens = defineComponent('hub.Opens', { scene: 'string' }, { published: true });

/** Sways on its card, and grows from `size` while the card has the pointer or the focus. */
export const Emblem = defineComponent('hub.Emblem', { size: 'f32', phase: 'f32', raised: 'bool' });

export type HubContract = Contract<{
  /** The hub opens any game's scene, by an id from the catalog. */
  scenes: Record<string, unknown>;
  actions: {
    'hub.pick'(hit: { entity: EntityRef }): void;
    /** Goes to the cards from anywhere. */
    'hub.return'(): boolean;
  };
  readSources: { hub: HubState; 'hub.isAway': boolean };
}>;

import { defineComponent, defineResource, type Contract } from 'triptych-engine/shared';

export const distances = { min: 12, max: 60, usual: 20 };

/** What the pilot has asked for. Managers own it, and Systems ease toward it. */
export const Orders = defineResource('space-console.Orders', { distance: distances.usual, throttle: 0 });

/** The ship's engines. `thrust` runs from 0 to 1, and `warp` says that they are driving it faster than light. */
export const Drive = defineComponent('space-console.Drive', { thrust: 'f32', warp: 'bool', swept: 'bool' });

/** An engine's exhaust, which is `length` long at full thrust. */
export const Flame = defineComponent('space-console.Flame', { length: 'f32' });

/** Circles the ship. */
export const Escort = defineComponent('space-console.Escort', { angle: 'f32' });

/** How far the stripes have run. Their speed varies, so it is not the world's time. */
export const Flow = defineResource('space-console.Flow', { stripeTime: 0 });

export const Stripes = defineComponent('space-console.Stripes', { glow: 'f32', seed: 'f32' });

export const Beacon = defineComponent('space-console.Beacon', { phase: 'f32' });

/** `air` is the colour of its sky, as linear light. `life` runs from bare rock at 0 to seas and clouds at 1. */
export const Planet = defineComponent('space-console.Planet', { air: 'vec3', life: 'f32' });

export type SpaceConsole = Contract<{
  scenes: { 'space-console/station': void; 'space-console/warp': void };
  actions: {
    'space-console.setDistance'(distance: number): void;
    'space-console.setThrottle'(throttle: number): void;
    'space-console.toggleWings'(): void;
    /** To the other scene. */
    'space-console.jump'(): boolean;
  };
  readSources: {
    'space-console.distance': number;
    'space-console.throttle': number;
    'space-console.ship': { thrust: number; warp: boolean; swept: boolean; speed: number };
  };
}>;

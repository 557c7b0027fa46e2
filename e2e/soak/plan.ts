import { transitionTypes, type TransitionType } from '../../shared/transitions.ts';
import { createRandom } from '../../sim-worker/world/random.ts';
import type { SceneVisit } from './sites.ts';

/** `overtake` starts another load first, and `restore` and `restart` take the last snapshot if there is one. */
export type Way = 'load' | 'navigate' | 'overtake' | 'restore' | 'restart';

/** Places are shares of the viewport, and `which` is a share of the buttons that there are then. */
export type Input =
  | { type: 'key'; key: string }
  | { type: 'click' | 'drag' | 'wheel'; x: number; y: number }
  | { type: 'button'; which: number };

/** One scene swap, and what is done round it. */
export interface Turn {
  scene: SceneVisit;
  way: Way;
  transition?: TransitionType;
  action?: [name: string, payload?: unknown];
  inputs: Input[];
  ticks: number;
  size?: { width: number; height: number };
  /** The swap is made while paused. */
  pause?: boolean;
  /** The swap is made with no context. */
  loseContext?: boolean;
  /** The swap is made while a new render worker starts. */
  killRender?: boolean;
  snapshot?: boolean;
}

/**
 * A new worker forgets what the old one leaked, and so does a new context. So the run goes in legs, each of which
 * spares more than the last, and everything is counted after each.
 */
export const legs = [
  { name: 'with new workers and contexts', share: 0.2, newWorkers: true, newContexts: true },
  { name: 'with new contexts', share: 0.4, newWorkers: false, newContexts: true },
  { name: 'with one context', share: 0.4, newWorkers: false, newContexts: false },
];

const keys = ['W', 'A', 'S', 'D', 'E', 'Q'].map((letter) => `Key${letter}`);
keys.push('ArrowUp', 'ArrowLeft', 'ArrowRight', 'Space', 'Enter', 'Escape');

/** A leg's turns. They follow from the seed alone, not from what the games make of them. */
export function planLeg(scenes: SceneVisit[], seed: number, leg: number, swaps: number): Turn[] {
  const random = createRandom(seed, leg);
  const { share, newWorkers, newContexts } = legs[leg];
  const chance = (odds: number): boolean => random.next() < odds;
  const below = (limit: number): number => Math.floor(random.next() * limit);
  const pick = <T>(choices: readonly T[]): T => choices[below(choices.length)];

  function input(): Input {
    if (chance(0.6)) return { type: 'key', key: pick(keys) };
    if (chance(0.4)) return { type: 'button', which: random.next() };
    return { type: pick(['click', 'click', 'drag', 'wheel'] as const), x: random.next(), y: random.next() };
  }

  return Array.from({ length: Math.ceil(swaps * share) }, () => {
    const scene = pick(scenes);
    const way = pick(['load', 'load', 'load', 'navigate', 'navigate', 'navigate', 'overtake', 'restore'] as const);
    return {
      scene,
      way: newWorkers && chance(0.06) ? 'restart' : way,
      transition: chance(0.15) ? pick(transitionTypes) : undefined,
      action: scene.actions && chance(0.4) ? pick(scene.actions) : undefined,
      inputs: Array.from({ length: below(4) }, input),
      ticks: 1 + below(8),
      size: chance(0.15) ? { width: 120 + below(300), height: 120 + below(300) } : undefined,
      pause: chance(0.15),
      loseContext: newContexts && chance(0.05),
      killRender: newWorkers && chance(0.04),
      snapshot: chance(0.15),
    };
  });
}

/** Goes through every scene, so that what a thread loads or makes only once is there at each count. */
export const planTour = (scenes: SceneVisit[]): Turn[] =>
  [...scenes, ...scenes.slice(0, 1)].map((scene, at) => ({
    scene,
    way: 'load',
    transition: at < 2 ? (['fade', 'dissolve'] as const)[at] : undefined,
    action: scene.actions?.[0],
    inputs: [],
    ticks: 2,
    snapshot: at === 0,
  }));

/** One of each thing that main loads code for, or sets up once. */
export const planWarmUp = ([scene]: SceneVisit[]): Turn[] => [
  { scene, way: 'navigate', inputs: [{ type: 'key', key: 'KeyQ' }], ticks: 1, snapshot: true, loseContext: true },
  { scene, way: 'restart', inputs: [{ type: 'key', key: 'ArrowRight' }], ticks: 1, pause: true },
  { scene, way: 'restore', inputs: [{ type: 'click', x: 0.99, y: 0.01 }], ticks: 1, killRender: true },
];

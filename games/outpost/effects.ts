import type { Effects } from 'triptych-engine/particles';

const light = { blending: 'additive' } as const;
const puffs = { texture: 'smoke', sheet: { columns: 2, rows: 2, frame: 'random' }, spin: [-0.8, 0.8] } as const;
const flame = ['#ffd040', '#ffa010', '#ff5a08'];
const arc = ['#a0e8ff', '#38c8ff', '#4060ff'];

// prettier-ignore
export const effects = {
  muzzle: {
    ...light, count: 6, shape: { type: 'cone', angle: 0.35 }, life: [0.05, 0.1], speed: [1, 9],
    size: [0.2, 0.4], sizeOverLife: [1, 0.3], color: arc, intensity: 2.5,
  },
  tracer: { ...light, count: 1, beam: true, life: 0.11, size: 0.13, sizeOverLife: [1, 0.4], color: arc, intensity: 4 },
  sparks: {
    ...light, count: 10, shape: { type: 'cone', angle: 1.1 }, life: [0.2, 0.45], speed: [3, 9], gravity: 10, drag: 2,
    size: 0.08, stretch: 0.035, color: arc, intensity: 5,
  },
  smoke: {
    ...puffs, count: 3, shape: { type: 'sphere', radius: 0.2 }, life: [0.8, 1.5], speed: [0.3, 0.9], drag: 1.5,
    gravity: [0.3, 0.7, 0.5], size: [0.5, 0.8], sizeOverLife: [1, 2.2, 2.8],
    color: ['#7a6680', '#a488a8'], opacity: [0.2, 0.55, 0.3, 0],
  },
  blast: {
    ...puffs, count: 30, shape: { type: 'hemisphere', radius: 0.6 }, life: [0.7, 1.6], speed: [3, 13], drag: 4,
    gravity: -3, size: [1.3, 2.2], sizeOverLife: [0.5, 1.3, 1.5, 1.7, 1.8], opacity: [1, 1, 0.9, 0.7, 0.4, 0],
    color: [...flame, '#504050', '#5c4c68', '#74608a', '#8a7498'], intensity: [6, 2.2, 1.2, 1, 1, 1, 1],
  },
  embers: {
    ...light, count: 8, shape: { type: 'hemisphere', radius: 0.3 }, life: [0.4, 1], speed: [1.5, 5], drag: 3,
    gravity: -1.2, size: [0.1, 0.2], stretch: 0.03, color: ['#ff9020', '#ff4810'], intensity: 2.4, opacity: [1, 1, 0],
  },
  dust: {
    ...puffs, count: 6, shape: { type: 'ring', radius: 0.25 }, life: [0.5, 1], speed: [0.8, 2], drag: 3,
    gravity: -0.5, size: [0.35, 0.6], sizeOverLife: [0.7, 1.8, 2.2], color: '#c8a49c', opacity: [0.5, 0.3, 0],
  },
  torch: {
    rate: 40, shape: { type: 'cone', radius: 0.2, angle: 0.15 }, life: [0.45, 0.8], speed: [0.3, 0.8],
    gravity: [0.3, 2.2, 0.5], size: [0.3, 0.52], sizeOverLife: [0.9, 1, 0.5, 0.1], stretch: 0.06,
    color: flame, intensity: [2, 1.6, 1.2], opacity: [0.5, 1, 1, 0.4],
  },
  beacon: {
    ...light, rate: 40, shape: { type: 'sphere', radius: 1.3 }, life: [1.5, 3.2], speed: [0.1, 0.7], drag: 0.6,
    gravity: -1.6, size: [0.1, 0.26], stretch: 0.06, color: arc, intensity: 3, opacity: [0, 1, 0.7, 0],
  },
} satisfies Effects;

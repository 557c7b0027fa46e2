export { Emitter, Particles } from './components.ts';
export type { Effect, EffectShape, Effects } from './effect.ts';

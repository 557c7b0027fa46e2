export type { BurstOptions, ParticlesApi } from './sim/api.ts';
export { particles } from './sim/particles.ts';

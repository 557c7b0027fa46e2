export { particles } from './render/particles.ts';

export { triptych, type TriptychOptions } from './triptych.ts';

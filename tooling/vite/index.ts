export { triptych, type TriptychPluginOptions } from './triptych.ts';

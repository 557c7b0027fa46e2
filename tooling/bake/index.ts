export { bakeLevel, type BakeLevelOptions } from './bake-level.ts';

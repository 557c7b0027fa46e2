export {
  defineSim,
  type Sim,
  type SimActions,
  type SimModes,
  type SystemDef,
  type SystemFn,
} from './manifest/define-sim.ts';
export { serveSim } from './serve-sim.ts';
export type { SavedWorld } from './snapshots/saved-world.ts';
export { Priority } from './systems/built-in-systems.ts';
export type { TriggerBehaviour, TriggerBehaviours } from './triggers/behaviours.ts';
export { Not } from './world/queries.ts';
export type { World } from './world/world.ts';

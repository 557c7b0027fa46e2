export type { ModelData } from '../shared/assets/model-data.ts';
export { modelTriangles } from '../shared/assets/model-triangles.ts';
export { geometryTriangles } from '../shared/meshes/geometry-triangles.ts';
export type { ModelNodeInfo } from './api/default-plugin-members.ts';
export { defineSim, type Sim, type SimModes } from './api/define-sim.ts';
export {
  defineSimPlugin,
  type RestoreSource,
  type SimPlugin,
  type SimPluginInstance,
} from './api/define-sim-plugin.ts';
export type { Chunk } from './api/parallel-system.ts';
export type {
  CameraSweep,
  Instances,
  SectionArray,
  SimPluginContext,
  Table,
  WorldPoses,
} from './api/plugin-context.ts';
export { Not } from './api/query-terms.ts';
export type { SavedWorld } from './api/saved-world.ts';
export { Priority, type SimActions, type SystemDef, type SystemFn } from './api/systems.ts';
export type { TriggerBehaviour, TriggerBehaviours } from './api/trigger-behaviour.ts';
export { viewRelative } from './api/view-relative.ts';
export type { World } from './api/world.ts';
export { defineParallelSystem } from './parallel/define-parallel-system.ts';
export { serveSim } from './serve-sim.ts';

export type { NavMeshApi, NavPath } from './sim/api.ts';
export { navmesh } from './sim/navmesh.ts';

export { bakeNavMesh } from './sim/bake/bake.ts';
export type { BakeOptions } from './sim/bake/options.ts';
export { navmeshBaker } from './sim/baker.ts';

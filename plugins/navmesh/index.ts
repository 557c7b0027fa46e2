export { Agent, NavLink, NavMeshDebug, NavSettings, Obstacle } from './components.ts';

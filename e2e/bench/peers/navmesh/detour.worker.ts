import { Crowd, init, NavMesh, UnsignedCharArray } from '@recast-navigation/core';
import { expose } from 'comlink';
import { mark } from '../../harness/turns.ts';
import { crowd as settings, ticks, type Spot } from '../../pages/navmesh/scene.ts';
import { tickRate } from '../../workload.ts';
import { toDetourTile } from './detour-tile.ts';

const ready = init();

/** Walks Detour's crowd, with its default avoidance, and gives where each agent ends. */
expose(async (mesh: Uint8Array<ArrayBuffer>, spots: Spot[]): Promise<Spot[]> => {
  await ready;
  const [navMesh, tile] = [new NavMesh(), new UnsignedCharArray()];
  tile.copy(toDetourTile(mesh));
  if (!navMesh.initSolo(tile)) throw new Error('Detour refused the mesh.');
  const { radius, speed: maxSpeed, acceleration: maxAcceleration } = settings;
  const crowd = new Crowd(navMesh, { maxAgents: spots.length, maxAgentRadius: radius });
  // It looks as far for neighbours as the engine does, which is a quarter as far as Detour's own demo.
  const params = { radius, height: 1.8, maxSpeed, maxAcceleration, collisionQueryRange: radius * 3 };
  const agents = spots.map(([x, z]) => crowd.addAgent({ x, y: 0, z }, params));
  for (const agent of agents) agent.requestMoveTarget({ x: 0, y: 0, z: 0 });
  for (let tick = 0; tick < ticks.untimed + ticks.timed; tick++) {
    if (tick >= ticks.untimed) mark('crowd begins');
    crowd.update(1 / tickRate);
    if (tick >= ticks.untimed) mark('crowd ends');
  }
  const ends = agents.map((agent): Spot => [agent.position().x, agent.position().z]);
  crowd.destroy();
  navMesh.destroy();
  return ends;
});

import { Agent, Obstacle } from 'triptych-engine/navmesh';
import { bakeNavMesh } from 'triptych-engine/navmesh/baker';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Transform, type Entity } from 'triptych-engine/shared';
import { fort, trianglesOf, type Block } from './block-levels.ts';
import { startSim } from './start-sim.ts';

type Triple = [number, number, number];

export const point = (x: number, y: number, z: number) => ({ x, y, z });
export const bakeBlocks = (blocks: Block[]): Uint8Array => bakeNavMesh(trianglesOf(blocks));

let baked: Uint8Array | undefined;
export const fortMesh = (): Uint8Array => (baked ??= bakeBlocks(fort()));

/** A test engine whose world has a mesh, which is the small fort's by default, and short ways to fill and read it. */
export async function startNavMesh(mesh = fortMesh(), options: Parameters<typeof startSim>[1] = {}) {
  const t = await startSim({ plugins: [navmesh] }, options);
  t.world.use(navmesh).setMesh(mesh);
  const status = (agent: Entity) => t.world.get(agent, Agent).status;

  return Object.assign(t, {
    status,
    api: () => t.world.use(navmesh),
    agent: ([x, y, z]: Triple, values: Parameters<typeof Agent>[0] = {}) =>
      t.world.spawn(Transform({ x, y, z }), Agent(values)),
    /** Closes the fort's gap. */
    gate: () => t.world.spawn(Transform({ y: 1.5, z: 11.5 }), Obstacle({ size: [3, 3, 0.4] })),
    at: (entity: Entity) => Object.values(t.world.worldPosition(entity)) as Triple,
    /** Steps until an agent stands at the end of its route, and returns where it was after each tick. */
    async walk(agent: Entity, maxTicks = 1500) {
      const trail: Triple[] = [];
      for (let tick = 0; tick < maxTicks; tick++) {
        await t.step(1);
        trail.push(Object.values(t.world.worldPosition(agent)) as Triple);
        if (status(agent) !== 'moving' && t.world.get(agent, Agent).velocity.every((speed) => speed === 0))
          return trail;
      }
      throw new Error(`The agent is still walking, at ${trail.at(-1)!.join(', ')}.`);
    },
  });
}

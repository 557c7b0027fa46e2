import { Agent } from 'triptych-engine/navmesh';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Transform, type Contract } from 'triptych-engine/shared';
import { defineSim, Priority, serveSim } from 'triptych-engine/sim';
import { mark } from '../../harness/turns.ts';
import { crowd, ticks, type Spot } from './scene.ts';

export type Siege = Contract<{
  scenes: { 'siege/field': { mesh: Uint8Array; spots: Spot[] } };
  actions: { 'siege.spots'(): Spot[] };
  readSources: { tick: number };
}>;

const marker = (label: string, priority: number) => ({
  name: label,
  priority,
  run({ time }: { time: { tick: number } }) {
    if (time.tick > ticks.untimed) mark(label);
  },
});

serveSim([
  defineSim<Siege>({
    id: 'siege',
    plugins: [navmesh],
    systems: [
      marker('crowd begins', Priority.movement),
      {
        ...marker('crowd ends', Priority.transforms - 1),
        actions: {
          'siege.spots': {
            whilePaused: true,
            handler: ({ world }) =>
              world.query(Agent).map((e): Spot => [world.get(e, Transform).x, world.get(e, Transform).z]),
          },
        },
      },
    ],
    readSources: { tick: (world) => world.time.tick },
    scenes: {
      'siege/field'(world, { mesh, spots }) {
        const { radius, speed, acceleration } = crowd;
        world.use(navmesh).setMesh(mesh);
        for (const [x, z] of spots)
          world.spawn(Transform({ x, z }), Agent({ goal: [0, 0, 0], radius, speed, acceleration }));
      },
    },
  }),
]);

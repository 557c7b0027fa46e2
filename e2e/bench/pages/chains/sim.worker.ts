import { Camera, Mesh, Parent, Transform, Velocity, type Contract, type Entity } from 'triptych-engine/shared';
import { defineSim, Priority, serveSim, type SystemFn } from 'triptych-engine/sim';
import { mark } from '../../harness/turns.ts';
import { chains, linkAxis, linkOffset, linkTurnAt } from '../../workload.ts';

export type Chains = Contract<{
  scenes: { 'chains/turning': void; 'chains/still': void };
  actions: { 'chains.positions'(): { tick: number; positions: number[] } };
}>;

const turn: SystemFn<Chains> = (world) => {
  const { qx, qy, qz, qw } = world.columns(Transform);
  const axes = [qx, qy, qz];
  const half = linkTurnAt(world.time.tick) / 2;
  const [sine, cosine] = [Math.sin(half), Math.cos(half)];
  const links = world.query(Transform);
  for (let index = 0; index < links.length; index++) {
    axes[linkAxis(index)][links[index]] = sine;
    qw[links[index]] = cosine;
  }
};

serveSim([
  defineSim<Chains>({
    id: 'chains',
    systems: [
      {
        name: 'turn',
        scenes: ['chains/turning'],
        run: turn,
        actions: {
          'chains.positions': {
            whilePaused: true,
            handler: ({ world }) => ({
              tick: world.time.tick,
              positions: world.query(Transform).flatMap((e) => Object.values(world.worldPosition(e))),
            }),
          },
        },
      },
      { name: 'before', priority: Priority.transforms - 1, run: () => mark('propagation begins') },
      { name: 'after', priority: Priority.transforms + 1, run: () => mark('propagation ends') },
    ],
    scenes: {
      'chains/turning'(world) {
        const size = { sx: chains.scale, sy: chains.scale, sz: chains.scale };
        let last!: Entity;
        for (let index = 0; index < chains.links; index++) {
          const e = world.spawn(Transform({ ...linkOffset(index), ...size }));
          if (index % chains.length !== 0) world.add(e, Parent(last));
          last = e;
        }
      },
      'chains/still'(world) {
        for (let i = 0; i < chains.links; i++) world.spawn(Transform({ x: (i % 400) * 4, z: (i / 400) * -4 }), Mesh());
        world.spawn(Transform({ x: 800, y: 5 }), Camera({ far: 100 }), Velocity({ z: -20 }));
      },
    },
  }),
]);

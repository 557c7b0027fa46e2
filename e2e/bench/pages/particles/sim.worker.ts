import { Emitter, type Effect } from 'triptych-engine/particles';
import { particles } from 'triptych-engine/particles/sim';
import { Camera, defineResource, Transform, type Contract } from 'triptych-engine/shared';
import { defineSim, serveSim, type World } from 'triptych-engine/sim';
import { mark } from '../../harness/turns.ts';

/** `bursts` are all fired in one tick, three times a second. */
export type Load = { emitters: number; rate: number; bursts: number };
export type Fountains = Contract<{ scenes: { 'fountains/field': Load } }>;

const Blast = defineResource('Blast', { bursts: 0 });
const spray: Effect = {
  rate: 10,
  count: 12,
  life: 1,
  prewarm: true,
  speed: [1, 4],
  gravity: 9.81,
  drag: 0.5,
  size: 0.05,
};

function fire(world: World<Fountains>): void {
  mark('tick');
  if (world.time.tick % 20 !== 0) return;
  const { burst } = world.use(particles);
  for (let i = 0; i < world.resource(Blast).bursts; i++) burst('spray', { x: i / 30 - 5, y: 0, z: 0 });
}

const sim = defineSim<Fountains>({
  id: 'fountains',
  plugins: [particles.with({ spray })],
  systems: [{ name: 'fire', run: fire }],
  scenes: {
    'fountains/field'(world, { emitters, rate, bursts }) {
      world.spawn(Transform({ z: 12 }), Camera());
      world.resource(Blast).bursts = bursts;
      for (let i = 0; i < emitters; i++) {
        world.spawn(Transform({ x: (i % 10) - 5, y: i / 10 - 5 }), Emitter({ effect: 'spray', rate }));
      }
    },
  },
});

serveSim([sim]);

import { RigidBody } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import { defineSim, serveSim, type SystemDef } from 'triptych-engine/sim';
import { Beam, Debris, Enemy, Health, Siege } from '../../../../games/outpost/contract.ts';
import { sim } from '../../../../games/outpost/sim.ts';
import { mark } from '../../harness/turns.ts';

/** Keeps the game at its heaviest: nothing dies but the gate, and each loose body is thrown up once a second. */
const strain: SystemDef = {
  name: 'strain',
  run(world) {
    mark('tick');
    const { left, full } = world.columns(Health);
    // Once the whole wave has come, this System must add next to nothing to what is measured.
    if (world.resource(Siege).countdown > -8.1)
      for (const entity of world.query(Health)) left[entity] = full[entity] = 1e6;
    if (world.query(Beam).length > 0) left[world.find('Gate')!] = 0;
    for (const body of world.query(Debris)) {
      if ((world.time.tick + body) % 60 === 0) world.set(body, RigidBody, { velocity: [0, 3, 0] });
    }
  },
  actions: {
    census: {
      whilePaused: true,
      handler: ({ world }) => ({ enemies: world.query(Enemy).length, awake: world.use(physics).stats().awake }),
    },
  },
};

serveSim([defineSim({ ...sim.manifest, systems: [...sim.manifest.systems!, strain] })]);

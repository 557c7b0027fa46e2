import { Mesh, Transform } from 'triptych-engine/shared';
import { defineSim, serveSim } from 'triptych-engine/sim';

const sim = defineSim({
  id: 'demo',
  scenes: {
    'demo/level'(world) {
      world.spawn(Transform(), Mesh({ geometry: 'box' }));
    },
  },
});
serveSim([sim]);

import { Environment, Mesh, Tint, Transform } from 'triptych-engine/shared';
import { defineSim, serveSim } from 'triptych-engine/sim';

const sim = defineSim({
  id: 'demo',
  scenes: {
    'demo/level'(world) {
      world.resource(Environment).background = 0x0000ff;
      world.spawn(Transform(), Mesh({ material: 'unlit' }), Tint(0x00ff00));
    },
  },
});
serveSim([sim]);

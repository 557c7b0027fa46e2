import {
  Camera,
  FollowCamera,
  Mesh,
  Name,
  Parent,
  Tint,
  Transform,
  Trigger,
  Triggerable,
  Velocity,
} from 'triptych-engine/shared';
import { defineSim, type SystemDef, type SystemFn, type World } from 'triptych-engine/sim';
import { Drift, Gate, type Demo } from './contract.ts';

// #region system
const drift: SystemDef<Demo> = {
  name: 'drift',
  run(world, delta) {
    const { x } = world.columns(Transform);
    const { speed } = world.columns(Drift);
    for (const e of world.query(Transform, Drift)) x[e] += speed[e] * delta;
  },
  actions: {
    'demo.halt'({ world }) {
      const drifting = world.query(Drift);
      for (const e of drifting) world.remove(e, Drift);
      return drifting.length;
    },
  },
};
// #endregion system

const walk: SystemFn<Demo> = (world) => {
  const { x, y } = world.input.vector('move');
  world.set(world.find('boat')!, Velocity, { x: x * 5, z: -y * 5 });
};

// #region input
const race: SystemFn<Demo> = (world) => {
  const speed = world.input.pressed('boost') ? 20 : 10;
  world.set(world.find('boat')!, Velocity, { x: speed, z: world.input.axis('steer') * 4 });
};
// #endregion input

// #region spawn
function spawnLevel(world: World<Demo>, { buoys }: { buoys: number }): void {
  const boat = world.spawn(Name('boat'), Transform(), Velocity(), Triggerable(), Mesh({ geometry: 'capsule' }));
  world.spawn(Parent(boat), Transform({ y: 1 }), Mesh({ geometry: 'cone' }), Tint(0xff8800));
  world.spawn(Transform(), Camera(), FollowCamera({ target: boat, offset: [0, 6, 12] }));
  for (let i = 0; i < buoys; i++) {
    world.spawn(Transform({ z: world.random() * 10 }), Drift({ speed: 2 }), Mesh({ geometry: 'sphere' }));
  }
  // #region trigger-spawn
  world.spawn(Transform({ x: 25 }), Trigger({ id: 'gate', shape: 'cylinder', radius: 5 }));
  // #endregion trigger-spawn
}
// #endregion spawn

// #region manifest
export const sim = defineSim<Demo>({
  id: 'demo',
  systems: [drift, { name: 'walk', run: walk }, { name: 'race', run: race }],
  scenes: { 'demo/level': spawnLevel },
  readSources: { drifting: (world) => world.query(Drift).length },
  // #region triggers
  triggers: {
    gate: {
      condition: (_boat, _gate, world) => world.mode === 'explore' && !world.resource(Gate).open,
      action: (_boat, _gate, world) => world.dispatch('demo.startRace', { course: 'marsh' }, { wait: true }),
    },
  },
  // #endregion triggers
});
// #endregion manifest

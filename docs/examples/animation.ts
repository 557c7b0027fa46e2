import type { ManagerDef, SceneDef } from 'triptych-engine';
import { Animator, Model, Name, Tint, Transform, type ClipEndEvent, type Contract } from 'triptych-engine/shared';
import { defineSim, type SystemDef, type World } from 'triptych-engine/sim';

type Farm = Contract<{
  scenes: { 'farm/yard': void };
  actions: { 'farm.open'(): void; 'farm.opened'(end: ClipEndEvent): void };
  inputs: 'move';
}>;

// #region spawn
export const yard: SceneDef<Farm> = {
  id: 'farm/yard',
  assets: { hen: 'models/hen.glb', gate: 'models/gate.glb', tree: 'models/tree.glb' },
};

function spawnYard(world: World<Farm>): void {
  for (let i = 0; i < 500; i++) world.spawn(Transform({ x: i, z: -20 }), Model('tree'), Tint(0xddffdd));
  world.spawn(Name('gate'), Transform({ z: -5 }), Model('gate'));
  world.spawn(Name('hen'), Transform(), Model('hen'), Animator({ clip: 'Peck' }));
}
// #endregion spawn

// #region system
const gait: SystemDef<Farm> = {
  name: 'gait',
  run(world) {
    const { x, y } = world.input.vector('move');
    world.play(world.find('hen')!, x || y ? 'Walk' : 'Peck', { fade: 0.2 });
  },
};
// #endregion system

// #region manager
export const gateManager: ManagerDef<Farm> = {
  name: 'gate',
  actions: {
    'farm.open': ({ world }) => world.play(world.find('gate')!, 'Open', { loop: false, onEnd: 'farm.opened' }),
    'farm.opened': ({ world, payload }) => world.play(payload.entity, 'Sway', { fade: 0.5 }),
  },
};
// #endregion manager

export const sim = defineSim<Farm>({ id: 'farm', systems: [gait], scenes: { 'farm/yard': spawnYard } });

import { Tint, Transform } from 'triptych-engine/shared';
import type { SystemDef } from 'triptych-engine/sim';
import { Bead, Progress, type Beads } from '../contract.ts';
import { rulesOf, type GameName } from '../rules/games.ts';
import { steer } from '../rules/rules.ts';

export const playSystem = (name: GameName): SystemDef<Beads> => ({
  name: `beads.${name}`,
  scenes: [name],
  run(world, delta) {
    const round = world.resource(Progress);
    const { x, y, z } = world.columns(Transform);
    const { color } = world.columns(Tint);
    steer(round, world.input.vector('move'), delta);
    rulesOf[name].update(round, { x, y, z, color }, world.query(Bead), delta);
    world.set(world.find('orb')!, Transform, round.player);
    world.teleport(world.find('ring')!, round.goal);
  },
});

import { damp } from 'triptych-engine/shared';
import type { SystemDef, World } from 'triptych-engine/sim';
import { Drive, Orders, type SpaceConsole } from '../contract.ts';

export const driveSystem: SystemDef<SpaceConsole> = {
  name: 'space-console.drive',
  run(world, delta) {
    const { thrust } = world.columns(Drive);
    for (const e of world.query(Drive)) thrust[e] = damp(thrust[e], world.resource(Orders).throttle, 2.5, delta);
  },
  actions: {
    'space-console.toggleWings'({ world }) {
      const ship = world.find('ship')!;
      const swept = !world.get(ship, Drive).swept;
      world.set(ship, Drive, { swept });
      world.play(ship, swept ? 'sweep' : 'spread', { loop: false, fade: 0.5 });
      world.playSound('servo');
    },
  },
};

export function readShip(world: World<SpaceConsole>): SpaceConsole['readSources']['space-console.ship'] {
  const drive = world.get(world.find('ship')!, Drive);
  return { ...drive, speed: drive.warp ? 1 + drive.thrust * 8 : 7.6 + drive.thrust * 4 };
}

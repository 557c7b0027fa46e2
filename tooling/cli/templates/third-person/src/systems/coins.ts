import type { SystemDef, TriggerBehaviour } from 'triptych-engine/sim';
import { Coin, Score, type Cove } from '../contract.ts';

export const spinCoins: SystemDef<Cove> = {
  name: 'spinCoins',
  run(world) {
    for (const coin of world.query(Coin)) world.setEuler(coin, 0, world.time.elapsed * 2.5);
  },
};

export const collectCoin: TriggerBehaviour<Cove> = {
  action(_hero, coin, world) {
    world.despawn(coin);
    world.resource(Score).found++;
  },
};

import { physics } from 'triptych-engine/physics/sim';
import { defineSim } from 'triptych-engine/sim';
import { Score, type Cove } from './contract.ts';
import { spawnLevel } from './level.ts';
import { collectCoin, spinCoins } from './systems/coins.ts';
import { animateHero, moveHero } from './systems/hero.ts';
import { movePlatforms } from './systems/platforms.ts';
import { respawn } from './systems/respawn.ts';

/** The half of the game that runs in the sim worker. */
export const sim = defineSim<Cove>({
  id: 'cove',
  plugins: [physics],
  scenes: { 'cove/level': spawnLevel },
  systems: [moveHero, animateHero, movePlatforms, spinCoins, respawn],
  triggers: { coin: collectCoin },
  readSources: {
    coins: (world) => world.resource(Score),
    won(world) {
      const { found, total } = world.resource(Score);
      return total > 0 && found === total;
    },
  },
});

import { join } from 'node:path';
import { afterAll, beforeAll, describe, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/run.js';
import type { PlayedGame } from './games.ts';
import { landTower } from './land-tower.ts';
import { openReference, playGame, type Run } from './play-game.ts';
import { serveGames, type Site } from './site.ts';
import type { Tab } from './tab.ts';
import { walkCrowd } from './walk-crowd.ts';

/** A way to serve the games, and what the engine should make of it. */
export interface Setup {
  origin: keyof Site['origins'];
  transport: Run['transport'];
  games: PlayedGame[];
}

let site: Site;

beforeAll(async () => void (site = await serveGames()));
afterAll(() => site?.close());

/** Declares a test for each game of each set-up. Each has browsers of its own, so that one failure causes no other. */
export function describeBrowser(name: string, launch: () => Promise<Tab>, setups: Setup[]): void {
  describe(name, () => {
    for (const { origin, transport, games } of setups) {
      if (transport === 'shared') {
        test('a tower that falls in Chromium replays and lands the same here and in Node', async () => {
          const tab = closeAfterTest(await launch());
          await landTower(tab, closeAfterTest(await openReference(tab)), site.origins[origin]);
        });
        test('a navigation mesh is baked and walked the same here and in Node', async () => {
          await walkCrowd(closeAfterTest(await launch()), site.origins[origin]);
        });
      }
      for (const game of games) {
        test(`${game.name} plays on the ${origin} origin, with the ${transport} transport`, async () => {
          const tab = closeAfterTest(await launch());
          const reference = closeAfterTest(await openReference(tab));
          const output = join(root, 'test-results', name, `${game.name}-${origin}`);
          await playGame(game, { tab, reference, origin: site.origins[origin], transport, output });
        });
      }
    }
  });
}

function closeAfterTest(tab: Tab): Tab {
  onTestFinished(async () => {
    await tab.close();
  });
  return tab;
}

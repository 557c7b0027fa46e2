import { expect } from 'vitest';
import { sim as chess } from '../../games/chess/sim.ts';
import { sim as beads } from '../../games/embed/game/sim.ts';
import { sim as hub } from '../../games/hub/sim.ts';
import { game as outpostSetup } from '../../games/outpost/setup.ts';
import { sim as outpost } from '../../games/outpost/sim.ts';
import { sim as playground } from '../../games/playground/sim.ts';
import { sim as river } from '../../games/river/sim.ts';
import { sim as spaceConsole } from '../../games/space-console/sim.ts';
import { sim as swarm } from '../../games/swarm/sim.ts';
import { sim as parallel } from '../fixtures/parallel/sim.ts';
import type { Game } from '../../main-thread/index.ts';
import type { Sim } from '../../sim-worker/index.ts';
import { inPage, timeout, type Tab } from './tab.ts';

export interface PlayedGame {
  name: string;
  path: string;
  /** For playing the replay in Node. A sim that is written inside its worker's file cannot be imported. */
  sim?: Sim;
  /** For a replay that needs the game's files, which the build has renamed. */
  setup?: Game;
  /** Plays with keys and actions alone, so that no game's UI matters here. */
  play(tab: Tab): Promise<void>;
}

export const step = (tab: Tab, ticks: number): Promise<void> => inPage(tab, (count) => game.step(count), ticks);
const read = (tab: Tab, source: string): Promise<unknown> => inPage(tab, (name) => game.engine.read(name), source);

const dispatch = (tab: Tab, name: string, payload?: unknown): Promise<unknown> =>
  inPage(tab, (action) => game.engine.dispatch(action.name, action.payload), { name, payload });

async function hold(tab: Tab, key: string, ticks: number): Promise<void> {
  await tab.setKey(key, 'down');
  await step(tab, ticks);
  await tab.setKey(key, 'up');
}

export const hello: PlayedGame = {
  name: 'hello',
  path: '/hello/',
  async play(tab) {
    await hold(tab, 'd', 60);
    expect(await read(tab, 'coinsLeft')).toBe(7);
  },
};

/** Helpers must take chunks of a kernel and of a parallel System, wherever there is shared memory. */
const helped: PlayedGame = {
  name: 'parallel',
  path: '/fixtures/parallel/',
  sim: parallel,
  async play(tab) {
    const isShared = await inPage(tab, () => game.engine.transport === 'shared');
    const helperChunks = () => inPage(tab, async () => (await game.engine.stats()).helperChunks);
    for (const scene of ['parallel/chains', 'parallel/dots']) {
      await inPage(tab, (id) => game.engine.scenes.load(id), scene);
      const before = await helperChunks();
      const wereHelped = async () => (await step(tab, 5).then(helperChunks)) > before;
      await expect.poll(wereHelped, { timeout }).toBe(isShared);
    }
  },
};

export const games: PlayedGame[] = [
  hello,
  helped,
  { name: 'hub', path: '/', sim: hub, play: (tab) => step(tab, 30) },
  { name: 'swarm', path: '/swarm/?count=1000', sim: swarm, play: (tab) => step(tab, 30) },
  {
    name: 'chess',
    path: '/chess/',
    sim: chess,
    async play(tab) {
      for (const square of ['e2', 'e4']) await dispatch(tab, 'chess.clickSquare', square);
      // The computer answers from a worker of the game's own.
      const state = () => step(tab, 10).then(() => read(tab, 'chess'));
      await expect.poll(state, { timeout }).toMatchObject({ record: { moves: ['e4', expect.any(String)] } });
    },
  },
  {
    name: 'river',
    path: '/river/',
    sim: river,
    async play(tab) {
      await inPage(tab, () => game.engine.scenes.load('river/marsh'));
      await hold(tab, 'w', 60);
    },
  },
  {
    name: 'space-console',
    path: '/space-console/',
    sim: spaceConsole,
    async play(tab) {
      await dispatch(tab, 'space-console.toggleWings');
      await step(tab, 30);
      expect(await read(tab, 'space-console.ship')).toMatchObject({ swept: true });
    },
  },
  {
    name: 'outpost',
    path: '/outpost/',
    sim: outpost,
    setup: outpostSetup,
    async play(tab) {
      await inPage(tab, () => game.engine.scenes.load('outpost/siege', { params: { wave: 2 } }));
      await step(tab, 900);
      await hold(tab, 'e', 30);
      expect(await read(tab, 'outpost.status')).toMatchObject({
        countdown: 0,
        brutes: [expect.anything(), expect.anything()],
      });
    },
  },
  { name: 'playground', path: '/playground/', sim: playground, play: (tab) => hold(tab, 'd', 60) },
  { name: 'embed', path: '/embed/?count=500', sim: beads, play: (tab) => hold(tab, 'd', 30) },
  { name: 'additive-light', path: '/fixtures/additive-light/', play: (tab) => step(tab, 1) },
  { name: 'static-model', path: '/fixtures/static-model/', play: (tab) => step(tab, 1) },
];

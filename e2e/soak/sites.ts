import type { Page } from '@playwright/test';

export interface SceneVisit {
  id: string;
  params?: unknown;
  /** What random keys and clicks would hardly ever reach. */
  actions?: [name: string, payload?: unknown][];
}

/** A page with one engine on it. */
export interface Site {
  name: string;
  path: string;
  /** Of `SOAK_SWAPS`, over both transports. */
  share: number;
  /** Everything is counted in the first. */
  scenes: SceneVisit[];
  prepare?(page: Page): Promise<void>;
}

export const hello: Site = { name: 'hello', path: '/hello/', share: 0.02, scenes: [{ id: 'hello/field' }] };

/** Each swap away from the last two scenes ends the sim's helpers, and each swap to one starts new ones. */
export const parallel: Site = {
  name: 'parallel Systems',
  path: '/fixtures/parallel/',
  share: 0.1,
  scenes: ['idle', 'dots', 'chains'].map((name) => ({ id: `parallel/${name}` })),
};

export const hub: Site = {
  name: 'the hub',
  path: '/',
  share: 1,
  scenes: [
    { id: 'hub/home' },
    {
      id: 'chess/board',
      actions: [
        // The computer moves first, in a worker of its own.
        ['chess.newGame', { side: 'b', opponent: 'novice' }],
        ['chess.newGame', { side: 'w' }],
        ['chess.flip'],
      ],
    },
    { id: 'outpost/title' },
    {
      id: 'outpost/siege',
      params: { wave: 5 },
      actions: [['outpost.pause'], ['engine.rewind', 1]],
    },
    {
      id: 'playground/islands',
      actions: [
        ['playground.throwAt', { point: { x: 8, y: 1.5, z: -0.5 } }],
        ['engine.rewind', 1],
      ],
    },
    { id: 'river/title' },
    { id: 'river/marsh', actions: [['engine.pushScene', { id: 'river/pause', pause: true }]] },
    { id: 'river/forest' },
    { id: 'river/lake' },
    { id: 'space-console/station', actions: [['space-console.toggleWings']] },
    { id: 'space-console/warp', actions: [['space-console.setThrottle', 1]] },
    { id: 'swarm/flock', params: { count: 1000 }, actions: [['swarm.setCount', 3000]] },
  ],
};

export const embed: Site = {
  name: 'embed',
  path: '/embed/?count=500',
  share: 0.02,
  scenes: ['beads/tide', 'beads/comet'].map((id) => ({ id, params: { count: 500 } })),
  async prepare(page) {
    await page.getByRole('article', { name: 'Comet' }).getByRole('button', { name: 'Unmount' }).dispatchEvent('click');
    // It would sleep whenever a key or a resize moved it off the screen.
    const picture = page.getByRole('article', { name: 'Tide' }).locator('.picture');
    await picture.evaluate((it) =>
      it.setAttribute('style', 'position: fixed; inset: 0; width: 100%; height: 100%; z-index: 99'),
    );
  },
};

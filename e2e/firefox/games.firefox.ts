import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { launch, type Browser, type KeyInput, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sim as chess } from '../../games/chess/sim.ts';
import { sim as beads } from '../../games/embed/game/sim.ts';
import { sim as hub } from '../../games/hub/sim.ts';
import { sim as river } from '../../games/river/sim.ts';
import { sim as spaceConsole } from '../../games/space-console/sim.ts';
import { sim as swarm } from '../../games/swarm/sim.ts';
import type { Probe } from '../../main-thread/engine/probe.ts';
import type { Engine, Recording } from '../../main-thread/index.ts';
import { root } from '../../scripts/run.js';
import { openReplay } from '../../tooling/testing/index.ts';
import buildAndServe from '../support/global-setup.ts';

declare global {
  var seen: { engine?: Engine; errors: string[]; recording?: Recording; draw?(): Promise<void> };
}

const pictures = join(root, 'test-results/firefox');
const patience = { timeout: 120_000, interval: 250 };

const hold = (key: KeyInput) => (page: Page) => page.keyboard.down(key);
const press = (action: string) => (page: Page) => page.click(`[data-action="${action}"]`);
const arrive = (page: Page, scene: string) =>
  expect.poll(() => page.evaluate(() => seen.engine!.scenes.current), patience).toBe(scene);

/** Hello's sim is inside its worker's file, where Node cannot get at it for a replay. */
const games = [
  { name: 'hello', path: '/hello/', play: hold('w') },
  { name: 'hub', path: '/', sim: hub, play: (page: Page) => page.mouse.move(100, 200) },
  { name: 'swarm', path: '/swarm/?count=2000', sim: swarm, play: (page: Page) => page.mouse.wheel({ deltaY: -200 }) },
  {
    name: 'chess',
    path: '/chess/',
    sim: chess,
    async play(page: Page) {
      await page.evaluate(async () => {
        for (const square of ['e2', 'e4']) await seen.engine!.dispatch('chess.clickSquare', square);
      });
      await expect.poll(() => page.$eval('.sheet li', (row) => row.textContent), patience).toMatch(/e4 \w/);
    },
  },
  {
    name: 'river',
    path: '/river/',
    sim: river,
    async play(page: Page) {
      await press('river.begin')(page);
      await arrive(page, 'river/marsh');
      await hold('w')(page);
    },
  },
  { name: 'space-console', path: '/space-console/', sim: spaceConsole, play: press('space-console.toggleWings') },
  {
    name: 'embed',
    path: '/embed/?count=500',
    sim: beads,
    play: (page: Page) => page.$eval('article .picture', (picture) => picture.scrollIntoView({ block: 'center' })),
  },
];

let browser: Browser;
let stopServing: () => Promise<unknown>;

beforeAll(async () => {
  mkdirSync(pictures, { recursive: true });
  process.env.NODE_ENV = 'production';
  process.env.E2E_PAGES = games.map(({ path }) => path.split('/')[1] || '.').join();
  stopServing = await buildAndServe();
  const find = () => execFileSync('sh', ['-c', 'command -v firefox-esr || command -v firefox'], { encoding: 'utf8' });
  browser = await launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH ?? find().trim(),
    // Headless, it gives a worker no WebGL context.
    headless: false,
    defaultViewport: { width: 480, height: 300 },
    timeout: patience.timeout,
  });
  console.log(await browser.version());
});

afterAll(() => Promise.all([browser?.close(), stopServing?.()]));

/** Runs before the page's scripts, and keeps its first engine. */
function watchEngines(): void {
  globalThis.seen = { errors: [] };
  let count = 0;
  Reflect.set(globalThis, Symbol.for('triptych.probe'), ({ engine, parts, started, overhear }: Probe) => {
    const note = (error: unknown) => void seen.errors.push(String(error));
    const isFirst = count++ === 0;
    overhear(note);
    // In software, drawing every frame would leave little time for the game.
    const { render } = parts.platform;
    async function draw(): Promise<void> {
      await render.whenDrawn(await parts.sim.request({ type: 'redraw' }));
      render.holdPicture();
    }
    started.then(() => {
      render.holdPicture();
      return isFirst && Object.assign(seen, { engine, draw });
    }, note);
  });
}

async function open(page: Page, url: string): Promise<void> {
  await page.goto(url, { timeout: patience.timeout });
  await expect.poll(() => page.evaluate(() => !!seen.engine || seen.errors.length > 0), patience).toBe(true);
  expect(await page.evaluate(() => seen.errors)).toEqual([]);
}

async function runOn(page: Page, ticks: number): Promise<void> {
  const stats = () => page.evaluate(() => seen.engine!.stats());
  const before = await stats();
  await expect.poll(async () => (await stats()).ticks, patience).toBeGreaterThan(before.ticks + ticks);
  await page.evaluate(() => seen.draw!());
  expect((await stats()).drawCalls).toBeGreaterThan(0);
}

describe.each([
  { transport: 'shared', origin: 'E2E_ISOLATED_ORIGIN' },
  { transport: 'transfer', origin: 'E2E_PLAIN_ORIGIN' },
])('on the $transport transport', ({ transport, origin }) => {
  test.each(games)(
    '$name runs, replays in Node, and has its save after a reload',
    async ({ name, path, sim, play }) => {
      const page = await browser.newPage();
      onTestFinished(() => page.close());
      const logged: string[] = [];
      page.on('pageerror', (error) => logged.push(String(error)));
      page.on('console', (message) => message.type() === 'error' && logged.push(message.text()));
      await page.evaluateOnNewDocument(watchEngines);
      await open(page, process.env[origin] + path);
      expect(await page.evaluate(() => seen.engine!.transport)).toBe(transport);

      await page.evaluate(() => void (seen.recording = seen.engine!.record({ hashEvery: 5 })));
      await play(page);
      await runOn(page, 120);
      const file = await page.evaluate(async () => {
        const bytes = await seen.recording!.stop();
        return btoa(Array.from(bytes, (byte) => String.fromCodePoint(byte)).join(''));
      });
      await page.screenshot({ path: join(pictures, `${name}-${transport}.png`) });
      if (sim) {
        const { ticks, divergence, hash, recordedHash } = openReplay(Buffer.from(file, 'base64'), [sim]).play();
        expect.soft({ divergence, hash }).toEqual({ divergence: undefined, hash: recordedHash });
        expect(ticks).toBeGreaterThan(120);
      }

      const scene = await page.evaluate(() => seen.engine!.saves.save('slot').then(() => seen.engine!.scenes.current));
      expect(await page.evaluate(() => seen.errors)).toEqual([]);
      await open(page, process.env[origin] + path);
      expect(await page.evaluate(() => seen.engine!.saves.load('slot'))).toBe(true);
      await arrive(page, scene!);
      expect([...logged, ...(await page.evaluate(() => seen.errors))]).toEqual([]);
    },
  );
});

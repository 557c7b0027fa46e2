import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Engine } from 'triptych-engine';
import { normalizePath } from 'vite';
import { root } from '../scripts/run.js';
import { expect, test, unseen } from './support/index.ts';
import { buildSite, createSiteFolder, serve } from './support/site.ts';

/** Gzipped bytes, about 3% over what each thread downloads, so that none grows unnoticed. Main's target is 30,000. */
const limits = { main: 50_300, sim: 111_800, render: 215_800 };

/** Files and folders that a minimal game's page has no use for. */
const leftOut = [
  'node_modules/bitecs',
  'node_modules/colord',
  'node_modules/three',
  'main-thread/orchestration/assets/asset-library.ts',
  'main-thread/default-plugins/audio/mixer.ts',
  'main-thread/api/check-game.ts',
  'main-thread/default-plugins/input/devices/mouse-look.ts',
  'main-thread/default-plugins/input/devices/tilt.ts',
  'main-thread/default-plugins/input/menus',
  'main-thread/devtools/inspector',
  'main-thread/orchestration/navigation/url-sync.ts',
  'main-thread/plugins/listed-plugins.ts',
  'main-thread/snapshots/on-demand.ts',
  'main-thread/snapshots/rewind/history.ts',
  'main-thread/core/worlds/tracker.ts',
];

/** Words from the code for blends, clip events, skeletons and `spawnModel`, which its workers have no use for. */
const modelWords = ['The weight of "', 'need times from 0', 'has no bone or node', "entities. Raise the scene's"];

/** Words from the particles and navmesh plugins, which it does not list. */
const pluginWords = /particles\.Emitter|particles\.emissions|navmesh\.Agent/g;

test("a minimal game's threads download little, and main no three.js or bitecs", unseen, async ({ page }) => {
  // Built alone, as pages that are built together share files with what the others use.
  const site = createSiteFolder();
  const { output } = await buildSite(join(root, 'games'), site, ['hello']);
  const server = await serve(site, true);
  try {
    await page.goto(`${server.origin}/hello/`);
    await expect(page.getByText('8 coins left')).toBeVisible();
    await page.keyboard.down('KeyD');
    await expect(page.getByText('7 coins left')).toBeVisible();

    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    // The page's timeline also has the files that its workers start from. To the page's build, those are assets.
    const fetched = output
      .filter((file) => file.type === 'chunk')
      .filter(({ fileName }) => urls.some((url) => url.endsWith(`/${fileName}`)));
    const modules = fetched.flatMap((chunk) => Object.keys(chunk.modules).filter((id) => chunk.modules[id].code));
    const bytes = fetched.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
    console.log(`The main thread fetched ${bytes} gzipped bytes in ${fetched.length} files.`);

    expect(modules).toContainEqual(expect.stringMatching(/create-engine\.ts$/));
    for (const path of leftOut) {
      // A path that is gone would match nothing, whatever the page fetched.
      const prefix = normalizePath(realpathSync(join(root, path)));
      expect(modules.filter((id) => id === prefix || id.startsWith(`${prefix}/`))).toEqual([]);
    }
    expect(fetched.map(({ name }) => name).toSorted()).toEqual(['index', 'triptych']);
    // The workers' bundles come as assets, which list no modules, so warnings are looked for by their words.
    const texts = output.map((file) => String(file.type === 'chunk' ? file.code : file.source));
    expect(texts).toContainEqual(expect.stringContaining('came too late'));
    const warningWords = /Did you mean|matches no|but no Transform|No more warnings|without its methods/g;
    expect(texts.flatMap((text) => text.match(warningWords) ?? [])).toEqual([]);
    expect(texts.flatMap((text) => text.match(pluginWords) ?? [])).toEqual([]);
    expect(bytes).toBeLessThanOrEqual(limits.main);
    for (const words of modelWords) expect(texts).toContainEqual(expect.stringContaining(words));

    for (const thread of ['sim', 'render'] as const) {
      const worker = page.workers().find((one) => one.url().includes('sim.worker') === (thread === 'sim'))!;
      const imported = await worker.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      // A worker's timeline has only what it imports on demand. Its entry names the files that it starts from.
      const read = (url: string) => readFileSync(join(site, new URL(url).pathname), 'utf8');
      const named = Array.from(
        read(worker.url()).matchAll(/[\w./-]+\.js/g),
        ([path]) => new URL(path, worker.url()).href,
      );
      const files = Array.from(new Set([worker.url(), ...named, ...imported]), read);
      const size = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
      console.log(`The ${thread} worker fetched ${size} gzipped bytes in ${files.length} files.`);
      expect(modelWords.filter((words) => files.some((file) => file.includes(words)))).toEqual([]);
      expect(size).toBeLessThanOrEqual(limits[thread]);
      expect(size, 'Files were missed, or the limit can come down.').toBeGreaterThan(limits[thread] * 0.9);
    }
  } finally {
    await server.close();
  }
});

test('a touch brings the controls to a page that knew of no touch screen', unseen, async ({ page }) => {
  await page.goto('/hello/');
  await expect(page.getByText('8 coins left')).toBeVisible();
  await page.locator('canvas').dispatchEvent('pointerdown', { pointerType: 'touch' });
  await expect(page.locator('[data-touch=stick]')).toBeVisible();
});

test(
  'code that does not arrive is named in the error, and no engine is left',
  unseen,
  async ({ page, expectError }) => {
    expectError(/Failed to load resource/);
    expectError(/The engine's code for URL sync did not load/);
    await page.route('**/url-sync-*.js', (route) => route.abort());
    await Promise.all([page.waitForEvent('pageerror'), page.goto('/fixtures/navigation/')]);
    await expect(page.locator('canvas')).toHaveCount(0);
  },
);

test(
  'a scene whose sound has no code to play it fails to load, and the game goes on',
  unseen,
  async ({ page, expectError }) => {
    expectError(/Failed to load resource/);
    await page.route('**/mixer-*.js', (route) => route.abort());
    await page.goto('/fixtures/navigation/');
    await page.waitForFunction(() => 'engine' in window);
    const outcome = await page.evaluate(async () => {
      const { scenes } = (window as unknown as { engine: Engine }).engine;
      scenes.register({ id: 'nav/loud', assets: { beep: () => new Float32Array(1) } });
      return [await scenes.load('nav/loud').catch(({ code }) => code), scenes.current];
    });
    expect(outcome).toMatchObject(['DOWNLOAD_FAILED', 'nav/a']);
  },
);

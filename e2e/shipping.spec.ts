import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import webpack from 'webpack';
import webpackConfig from '../docs/examples/webpack/webpack.config.js';
import { root } from '../scripts/run.js';
import { cornersKtx2, quadDraco } from './support/asset-files.ts';
import { expect, locateEngine, unseenRelease } from './support/index.ts';
import { run, start } from './support/shipping/shell.ts';
import { createProject, test } from './support/shipping/test.ts';
import { serve } from './support/site.ts';

test.use({ viewport: { width: 240, height: 160 }, holdClock: true });
// An install that has to download is slow.
test.describe.configure({ timeout: 300_000 });

const engineIn = (project) => join(project, 'node_modules/triptych-engine');
const transportOf = (scope) => locateEngine(scope).evaluate((engine) => engine.transport);
const startDev = (game, ...args) => start(game, ['npm', 'run', 'dev', '--', ...args], /http:\/\/localhost:\d+\//);

/** A digest of each of the installed engine's own files, by its path. */
function filesOf(project) {
  const folder = engineIn(project);
  const digest = (path) => createHash('sha1').update(readFileSync(path)).digest('hex');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !path.startsWith('node_modules') && statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, digest(join(folder, path))]));
}

/** Counts the page's and its frames' loads. A 404 needs no count: the browser logs it, which fails any test. */
function countLoads(page) {
  let loads = 0;
  page.on('request', (request) => (loads += Number(request.isNavigationRequest())));
  return () => loads;
}

/** Walks into a gem, which takes all three threads. */
async function expectPlayable(page, body = page.locator('body')) {
  const game = locateEngine(body);
  await game.step();
  await expect(body.getByText('Gems left: 10')).toBeVisible();
  await game.click('player');
  await page.keyboard.down('d');
  // At four times the speed there are fewer frames to wait for.
  await game.evaluate((engine) => void (engine.time.scale = 4));
  await game.step(12);
  await expect(body.getByText('Gems left: 9')).toBeVisible();
}

/** Each of these files needs a decoder, which three finds beside its own files, wherever the bundler has put them. */
async function expectDecoders(page, files) {
  const assets = { quad: files.add('a.glb', await quadDraco()), image: files.add('b.ktx2', await cornersKtx2()) };
  await locateEngine(page).evaluate(async (engine, assets) => {
    const id = `${engine.read('activeGameId')}/decoders`;
    engine.scenes.register({ id, assets });
    await engine.scenes.load(id);
  }, assets);
  expect(files.requests.toSorted()).toEqual(['a.glb', 'b.ktx2']);
}

// One worker runs every group, so they share its installs.
test.describe('the package', unseenRelease, () => {
  test('installs from a git URL with the same files as from its tarball', async ({ scratch, repository, project }) => {
    const fromGit = createProject(join(scratch, 'from-git'));
    await run(fromGit, 'npm', 'install', `git+${pathToFileURL(repository).href}`);
    expect(filesOf(fromGit)).toEqual(filesOf(project));
    expect(await run(fromGit, 'npx', '--no', '--', 'triptych', '--help')).toContain('create');
    const profiling = run(fromGit, 'npx', '--no', '--', 'triptych', 'profile', 'http://127.0.0.1:0/');
    await expect(profiling).rejects.toThrow('npm install --save-dev @playwright/test');
  });

  test('leaves its command fit to run in the checkout that built it', ({ repository, tarball: _built }) => {
    expect(() => accessSync(join(repository, 'dist/tooling/cli/triptych.js'), constants.X_OK)).not.toThrow();
  });

  test('has types for every subpath, and brings those of three', async ({ project }) => {
    const folder = join(project, 'types');
    // The optional peers.
    for (const name of ['@playwright/test', '@types/node', '@types/react', 'vite']) {
      if (existsSync(join(project, 'node_modules', name))) continue;
      mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true });
      symlinkSync(join(root, 'node_modules', name), join(project, 'node_modules', name), 'junction');
    }
    const { exports } = JSON.parse(readFileSync(join(engineIn(project), 'package.json'), 'utf8'));
    const subpaths = Object.keys(exports).filter((subpath) => subpath !== './package.json');
    const imports = subpaths.map((subpath) => `import type {} from 'triptych-engine${subpath.slice(1)}';`);
    // With no skipLibCheck, an import that does not resolve in the engine's declarations is an error, and not `any`.
    const compilerOptions = { module: 'nodenext', strict: true, noEmit: true, types: ['node'] };
    mkdirSync(folder);
    writeFileSync(join(folder, 'all.ts'), [...imports, 'export const proof: number = ComlinkWorker;'].join('\n'));
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));

    const report = await run(folder, process.execPath, join(root, 'node_modules/typescript/bin/tsc')).catch(String);
    const ours = report.split('\n').filter((line) => /^(all\.ts|\S*node_modules\/triptych-engine\/)/.test(line));
    expect(ours).toEqual([expect.stringMatching(/^all\.ts.*is not assignable to type 'number'/)]);
  });

  test('starts a game from plain Workers under webpack', async ({ page, project, files }) => {
    const context = join(project, 'games/webpack');
    cpSync(join(root, 'docs/examples/webpack'), context, { recursive: true });
    // Minifying three.js would take longer than all the rest.
    const config = {
      ...webpackConfig,
      context,
      optimization: { minimize: false },
      output: { path: `${context}/dist` },
    };
    const stats = await new Promise<webpack.Stats>((resolve, reject) =>
      webpack(config, (error, result) => (error ? reject(error) : resolve(result))),
    );
    expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');

    const server = await serve(project, true);
    try {
      await page.goto(`${server.origin}/games/webpack/`);
      await locateEngine(page).step();
      expect(await transportOf(page)).toBe('shared');
      const stats = await locateEngine(page).evaluate((engine) => engine.stats());
      expect(stats).toMatchObject({ entities: 1, triangles: 12 });
      await expectDecoders(page, files);
    } finally {
      await page.close();
      await server.close();
    }
  });
});

test.describe('a game from `triptych create`', unseenRelease, () => {
  test('carries the engine that made it', ({ game, project }) => {
    const { dependencies } = JSON.parse(readFileSync(join(game, 'package.json'), 'utf8'));
    expect(dependencies['triptych-engine']).toMatch(/^file:vendor\/[^/]+\.tgz$/);
    expect(filesOf(game)).toEqual({ ...filesOf(project), 'package.json': expect.any(String) });
  });

  test("passes its own tests and the tutorial's, in Node and in Chromium", async ({ game }) => {
    const folder = join(game, 'src/tutorial');
    cpSync(join(engineIn(game), 'tooling/cli/templates/default/src'), folder, { recursive: true });
    cpSync(join(root, 'docs/examples/tutorial'), folder, { recursive: true });
    try {
      expect(await run(game, 'npm', 'test')).toMatch(/Tests +5 passed[^]*\n +1 passed/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  test('runs from the dev server in one page load, on a cold cache', async ({ page, game, files }) => {
    const server = await startDev(game, '--force');
    try {
      const loads = countLoads(page);
      await page.goto(server.match);
      await expectPlayable(page);
      await expectDecoders(page, files);
      expect([await transportOf(page), loads()]).toEqual(['shared', 1]);
      // A dependency that is found late is what would reload the page.
      expect(server.output()).not.toMatch(/dependenc(y|ies) optimized|reloading/);
    } finally {
      await page.close();
      await server.stop();
    }
  });

  test("is timed by `triptych profile`, from a build that maps to the engine's TypeScript", async ({ game }) => {
    const server = await start(game, ['npm', 'run', 'profile'], /http:\/\/localhost:\d+\//);
    try {
      const quick = ['--duration', '0.1', '--warm-up', '0', '--size', '64x64', '--top', '99', '--timeout', '120'];
      expect(await run(game, 'npx', '--no', '--', 'triptych', 'profile', server.match, ...quick)).toMatch(/^walk +\d/m);
    } finally {
      await server.stop();
    }
    const assets = join(game, 'dist-profile/assets');
    const maps = readdirSync(assets).filter((name) => name.endsWith('.map'));
    const sources = maps.flatMap((name) => JSON.parse(readFileSync(join(assets, name), 'utf8')).sources);
    for (const file of ['/create-parts.ts', '/sim-runner.ts', '/compositor.ts']) {
      expect(sources.filter((source) => source.endsWith(file))).toHaveLength(1);
    }
  });

  test('names the fix when the Vite plugin is left out', async ({ page, game, expectError }) => {
    writeFileSync(join(game, 'no-plugin.js'), 'export default { cacheDir: "node_modules/.no-plugin" };');
    const server = await startDev(game, '--config', 'no-plugin.js');
    try {
      const fix = "`triptych()` from 'triptych-engine/vite'";
      expectError(fix);
      const [error] = await Promise.all([page.waitForEvent('pageerror'), page.goto(server.match)]);
      expect(error.message).toContain(fix);
      await expect(page.getByRole('alert')).toContainText('The game could not start.');
    } finally {
      await page.close();
      await server.stop();
    }
  });
});

test.describe('a game from the third-person template', unseenRelease, () => {
  test('needs the same install, builds, and passes its own tests in Node and in Chromium', async ({
    project,
    game,
  }) => {
    await run(project, 'npx', '--no', '--', 'triptych', 'create', '../cove', '--template', 'third-person');
    const folder = join(project, '../cove');
    const manifestOf = (path) => JSON.parse(readFileSync(join(path, 'package.json'), 'utf8'));
    expect(manifestOf(folder)).toEqual({ ...manifestOf(game), name: 'cove' });
    symlinkSync(join(game, 'node_modules'), join(folder, 'node_modules'), 'junction');
    // Its browser test runs, jumps and collects a coin in the production build.
    expect(await run(folder, 'npm', 'test')).toMatch(/Tests +8 passed[^]*\n +1 passed/);
  });
});

test.describe("the manual's plugin, as a package in a created game", unseenRelease, () => {
  test.use({ viewport: { width: 600, height: 480 }, deviceScaleFactor: 0.25 });

  function drive(page) {
    const game = locateEngine(page, { timeout: 90_000 });
    // The snail is a box of 12 triangles, and each dot has 8.
    const drawn = () => game.evaluate(async (engine) => ((await engine.stats()).triangles - 12) / 8);
    return {
      game,
      /** Waits until the sim half has that many dots, and the render half draws them. */
      expectDots: (count) =>
        expect.poll(async () => [await game.read('trails.count'), await drawn()]).toEqual([count, count]),
      /** A dot is left every eighth tick. */
      async walk(key, dots) {
        await page.keyboard.down(key);
        await game.step(dots * 8);
        await page.keyboard.up(key);
      },
    };
  }

  /** It ends at a restored save that has two dots. */
  async function expectSavesAndReplays(page) {
    const { game, expectDots, walk } = drive(page);
    await game.click('snail');
    await walk('d', 2);
    await expectDots(2);
    await game.evaluate(async (engine) => {
      await engine.saves.save('slot');
      globalThis.recording = engine.record();
    });
    await walk('d', 1);
    await expectDots(3);

    // Turning back crosses the trail. The game hears that event, and answers with the command that erases it.
    await page.keyboard.down('a');
    await game.stepUntil(async () => (await game.read('trails.count')) === 1, 30);
    await page.keyboard.up('a');
    const result = await game.evaluate(async (engine) => engine.replay(await globalThis.recording.stop()));
    expect(result).toMatchObject({ divergence: undefined, hash: result.recordedHash });
    expect(result.ticks).toBeGreaterThan(8);

    await game.evaluate((engine) => engine.saves.load('slot'));
    await expectDots(2);
  }

  test('saves, replays, hot-reloads and rewinds under the dev server', async ({ page, pluginGame }) => {
    const server = await startDev(pluginGame, '--force');
    const edit = (name, from, to) => {
      const path = join(pluginGame, 'src', name);
      writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
    };
    try {
      const loads = countLoads(page);
      const urls = new Set<string>();
      page.context().on('request', (request) => urls.add(request.url()));
      await page.goto(`${server.match}?inspect`);
      const { game, expectDots, walk } = drive(page);
      const slider = page.getByRole('slider', { name: 'Rewind' });
      // The inspector's history must begin before the first step.
      await game.ready();
      await expect(slider).toHaveAttribute('max', '1');
      await expectSavesAndReplays(page);

      await test.step('the plugin is pre-bundled, and no module of the engine comes twice', () => {
        const bundles = join(pluginGame, 'node_modules/.vite/deps');
        expect(readFileSync(join(bundles, 'triptych-trails_sim.js'), 'utf8')).toMatch(/from "triptych-engine\/sim"/);
        const paths = [...urls].map((url) => new URL(url).pathname).filter((path) => path.includes('triptych-engine/'));
        expect(paths).toContainEqual(expect.stringMatching(/sim-worker\/index\.js$/));
        expect(paths.filter((path, at) => paths.indexOf(path) !== at)).toEqual([]);
      });

      await test.step('a new sim worker and a new render worker keep the trail', async () => {
        edit('sim.ts', 'plugins:', 'readSources: { edited: () => true }, plugins:');
        await expect.poll(() => game.read('edited').catch(() => false)).toBe(true);
        await expectDots(2);
        const old = page.workers().find((worker) => worker.url().includes('render.worker'));
        const replaced = old.waitForEvent('close');
        edit('render.worker.ts', /$/, '// Edited.\n');
        await replaced;
        await walk('d', 2);
        await expectDots(4);
      });

      await test.step("the inspector's slider goes back to before the first step, and returns", async () => {
        await slider.press('Home');
        await expectDots(0);
        await slider.press('End');
        await expectDots(4);
      });
      expect(loads()).toBe(1);
    } finally {
      await page.close();
      await server.stop();
    }
  });

  test('passes the type check, and saves and replays in a production build', async ({ page, pluginGame }) => {
    await run(pluginGame, 'npm', 'run', 'build');
    const server = await serve(join(pluginGame, 'dist'), false);
    try {
      await page.goto(`${server.origin}/`);
      await expectSavesAndReplays(page);
    } finally {
      await page.close();
      await server.close();
    }
  });
});

test.describe('the playground, which has physics, in a created game', unseenRelease, () => {
  const folderIn = (scratch) => join(scratch, 'physics game');
  const down = async (game) => (await game.read('playground.tower')).down;

  test.beforeAll(({ scratch, game }) => {
    const folder = folderIn(scratch);
    cpSync(game, folder, { recursive: true, verbatimSymlinks: true });
    for (const name of ['src', 'e2e']) rmSync(join(folder, name), { recursive: true });
    const filter = (path) => !/test/.test(basename(path));
    for (const name of ['playground', 'common'])
      cpSync(join(root, 'games', name), join(folder, 'src', name), { recursive: true, filter });
    const page = readFileSync(join(root, 'games/playground/index.html'), 'utf8');
    writeFileSync(join(folder, 'index.html'), page.replace('./main.ts', './src/playground/main.ts'));
  });

  test('starts in one load on a cold cache, and keeps its bodies in flight through an edit', async ({
    page,
    scratch,
  }) => {
    const server = await startDev(folderIn(scratch), '--force');
    try {
      const loads = countLoads(page);
      await page.goto(server.match);
      const game = locateEngine(page, { timeout: 90_000 });
      const snapshot = () => game.evaluate(async (engine) => (await engine.snapshot()).subarray(0, 24).join());
      await game.dispatch('playground.throwAt', { point: { x: 8, y: 1.5, z: -0.5 } });
      await game.step(70);
      await game.evaluate((engine) => engine.saves.save('falling'));
      const inMidFall = await down(game);

      const path = join(folderIn(scratch), 'src/playground/sim.ts');
      writeFileSync(path, readFileSync(path, 'utf8').replace('readSources: {', '$& edited: () => true,'));
      await expect.poll(() => game.read('edited').catch(() => false)).toBe(true);
      await game.step(60);
      // A file's header holds its checksum.
      const afterEdit = await snapshot();
      expect(await down(game)).toBeGreaterThan(inMidFall + 10);
      await game.evaluate((engine) => engine.saves.load('falling'));
      await game.step(60);
      expect([await snapshot(), loads()]).toEqual([afterEdit, 1]);
      expect(server.output()).not.toMatch(/dependenc(y|ies) optimized|reloading/);
    } finally {
      await page.close();
      await server.stop();
    }
  });

  test('runs from a profiling build under a nested path, with a row for physics', async ({ page, scratch }) => {
    const site = join(scratch, 'physics site');
    const build = ['vite', 'build', '--mode', 'profile', '--outDir', join(site, 'games/playground')];
    await run(folderIn(scratch), 'npx', '--no', '--', ...build);
    const server = await serve(site, false);
    try {
      const url = `${server.origin}/games/playground/`;
      const [wasm] = await Promise.all([
        page.context().waitForEvent('response', (one) => one.url().endsWith('.wasm')),
        page.goto(url),
      ]);
      expect([wasm.url().startsWith(url), wasm.status()]).toEqual([true, 200]);
      const game = locateEngine(page);
      await game.dispatch('playground.throwAt', { point: { x: 8, y: 1.5, z: -0.5 } });
      await game.step(130);
      expect(await down(game)).toBeGreaterThan(30);
      await page.close();
      const quick = ['--duration', '0.3', '--warm-up', '0', '--size', '64x64', '--top', '99', '--timeout', '120'];
      expect(await run(folderIn(scratch), 'npx', '--no', '--', 'triptych', 'profile', url, ...quick)).toMatch(
        /^physics +\d/m,
      );
    } finally {
      await page.close();
      await server.close();
    }
  });
});

test.describe('its build, under a nested path', unseenRelease, () => {
  /** Opens a page that is not isolated, on another site, with the game in a frame. */
  async function frame(page, host, url) {
    await page.goto(`${host.replace('127.0.0.1', 'localhost')}/host.html`);
    const add = (src) => document.body.append(Object.assign(document.createElement('iframe'), { src, width: 220 }));
    await page.evaluate(add, url);
    return page.frameLocator('iframe').locator('body');
  }

  test('runs with no headers and no reload', async ({ page, plainHost, files }) => {
    const loads = countLoads(page);
    await page.goto(`${plainHost}/games/demo/`);
    await expectPlayable(page);
    await expectDecoders(page, files);
    expect([await transportOf(page), loads()]).toEqual(['transfer', 1]);
  });

  test('runs with no headers in a frame on another origin', async ({ page, plainHost }) => {
    const loads = countLoads(page);
    const body = await frame(page, plainHost, `${plainHost}/games/demo/`);
    await expectPlayable(page, body);
    expect([await transportOf(body), loads()]).toEqual(['transfer', 2]);
  });

  test.describe("behind nginx, with the manual's configuration", () => {
    test.skip(
      ({ nginxHost }) => !nginxHost && !process.env.CI,
      'There is no nginx on the PATH, and no apt to get one.',
    );

    test('is isolated, on a first visit and from the cache', async ({ page, nginxHost }) => {
      const script = page.waitForResponse(/assets\/index.*\.js/);
      await page.goto(`${nginxHost}/games/demo/`);
      expect(await transportOf(page)).toBe('shared');
      expect((await script).headers()).toMatchObject({
        'content-encoding': 'gzip',
        'cache-control': 'max-age=31536000',
      });

      await page.reload();
      await expectPlayable(page);
      expect(await transportOf(page)).toBe('shared');
    });

    for (const [path, headers, transport] of [
      ['demo', 'COOP and COEP', 'transfer'],
      ['framed', 'Document-Isolation-Policy', 'shared'],
    ]) {
      test(`in a frame on another origin, ${headers} gives '${transport}'`, async ({ page, plainHost, nginxHost }) => {
        const body = await frame(page, plainHost, `${nginxHost}/games/${path}/`);
        expect(await transportOf(body)).toBe(transport);
      });
    }
  });
});

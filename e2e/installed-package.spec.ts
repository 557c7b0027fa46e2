import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { root } from '../scripts/run.js';
import { cornersKtx2, quadDraco } from './support/asset-files.ts';
import { expect, test } from './support/index.ts';

const SOURCES = ['shared', 'main-thread', 'sim-worker', 'render-worker', 'tooling'];
const LOOPBACK = { host: '127.0.0.1', port: 0 };

const GAME = {
  'package.json': '{ "type": "module" }',
  'vite.config.js': `
    import { triptych } from 'triptych-engine/vite';
    export default { plugins: [triptych()], logLevel: 'error' };`,
  'index.html': '<div id="game" style="height: 200px"></div><script type="module" src="./main.ts"></script>',
  'sim.worker.ts': `
    import { defineSim, serveSim } from 'triptych-engine/sim';
    serveSim([defineSim({ id: 'demo', scenes: { 'demo/level': () => {} } })]);`,
  'main.ts': `
    import { createEngine, defineGame } from 'triptych-engine';
    const assets = { quad: 'draco.glb', image: 'basis.ktx2' };
    const engine = await createEngine({
      container: document.querySelector('#game'),
      games: [defineGame({ id: 'demo', scenes: [{ id: 'demo/level', assets }] })],
      initialScene: 'demo/level',
      sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
    });
    document.title = engine.transport;`,
};

let project;

// The strictest layout that a package manager makes: the game can reach the engine, but none of its dependencies.
test.beforeAll(async () => {
  project = realpathSync(mkdtempSync(join(tmpdir(), 'triptych-installed-')));
  const engine = join(project, 'node_modules/triptych-engine');
  mkdirSync(engine, { recursive: true });
  for (const name of [...SOURCES, 'package.json', 'tsconfig.base.json', 'tsconfig.build.json']) {
    cpSync(join(root, name), join(engine, name), { recursive: true });
  }
  symlinkSync(join(root, 'node_modules'), join(engine, 'node_modules'), 'junction');
  const tsc = [join(root, 'node_modules/typescript/bin/tsc'), '--build', '--noCheck', 'tsconfig.build.json'];
  execFileSync(process.execPath, tsc, { cwd: engine, stdio: 'inherit' });
  for (const name of SOURCES) rmSync(join(engine, name), { recursive: true });
  for (const [name, text] of Object.entries(GAME)) writeFileSync(join(project, name), text);
  // Each needs a decoder, which three finds beside its own files.
  mkdirSync(join(project, 'public'));
  writeFileSync(join(project, 'public/draco.glb'), await quadDraco());
  writeFileSync(join(project, 'public/basis.ktx2'), await cornersKtx2());
});

test.afterAll(() => rmSync(project, { recursive: true, force: true }));

test('a game starts from the dev server in one page load, on a cold cache', async ({ page }) => {
  const server = await createServer({ root: project, server: LOOPBACK });
  try {
    await server.listen();
    const { depsOptimizer } = server.environments.client;
    const dependencies = () =>
      Object.keys({ ...depsOptimizer.metadata.optimized, ...depsOptimizer.metadata.discovered }).sort();
    await depsOptimizer.scanProcessing;
    const foreseen = dependencies();
    let loads = 0;
    page.on('request', (request) => {
      if (request.isNavigationRequest()) loads++;
    });

    await page.goto(server.resolvedUrls.local[0]);
    await expect(page).toHaveTitle('shared');
    await expect.poll(() => page.workers().length).toBe(2);
    expect(loads).toBe(1);
    // A dependency found late is what would reload the page, some time after this.
    expect(dependencies()).toEqual(foreseen);
  } finally {
    await page.close();
    await server.close();
  }
});

test('a game starts from its production build, under a nested path', async ({ page }) => {
  await build({ root: project, base: './' });
  const server = await preview({ root: project, base: '/games/demo/', preview: LOOPBACK });
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page).toHaveTitle('shared');
    await expect.poll(() => page.workers().length).toBe(2);
  } finally {
    await page.close();
    await server.close();
  }
});

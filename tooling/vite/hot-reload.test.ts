import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { editEvent } from '../../shared/threads/edits.ts';
import { hotReload } from './hot-reload.ts';

const worker = (name) => `new Worker(new URL('./${name}.worker.ts', import.meta.url), { type: 'module' });`;

const game = {
  'main.ts': `import './contract.ts'; ${worker('sim')} ${worker('paths')}`,
  'sim.worker.ts': "import './sim-worker/index.ts'; import './contract.ts'; import './sail.ts'; import './bee.ts';",
  'paths.worker.ts': "import './maze.ts';",
  'sim-worker/index.ts': '',
  'contract.ts': '',
  'sail.ts': '',
  'maze.ts': '',
  'bee.ts': "import './sail.ts';",
};

/** A dev server that has served the whole game. `save` resolves to the next thing that it tells pages. */
async function serve(changes = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'triptych-edits-')));
  const files = { ...game, ...changes };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [hotReload()],
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
  });
  onTestFinished(async () => {
    await server.close();
    rmSync(root, { recursive: true, force: true });
  });
  const { client } = server.environments;
  for (const name of Object.keys(files)) {
    await client.transformRequest(`/${name}${name.endsWith('.worker.ts') ? '?worker_file&type=module' : ''}`);
  }
  return (name, text = files[name]) =>
    new Promise((resolve) => {
      client.hot.send = (sent, edit) => {
        if (sent === editEvent) resolve(edit.pageReload ? 'page, and why' : (edit.error ?? edit.workers.join()));
        else if (sent.type === 'full-reload') resolve('page');
      };
      writeFileSync(join(root, name), text);
      server.watcher.emit('change', join(root, name));
    });
}

it.each([
  ['sail.ts', '/sim.worker.ts'],
  ['sim.worker.ts', '/sim.worker.ts'],
  ['contract.ts', 'page, and why'],
  ['main.ts', 'page'],
  ['maze.ts', 'page'],
])('an edit to %s reloads %s', async (name, reloaded) => {
  const save = await serve();
  expect(await save(name)).toBe(reloaded);
});

it('a file that the sim no longer imports costs no page load, nor do the files that it imports', async () => {
  const save = await serve();
  await save('sim.worker.ts', game['sim.worker.ts'].replace("import './bee.ts';", ''));
  expect(await Promise.race([save('bee.ts'), save('sail.ts')])).toBe('/sim.worker.ts');
});

it("the page's code is known for that when its entry is in a circle of imports", async () => {
  const save = await serve({ 'main.ts': `${game['main.ts']} import './hud.ts';`, 'hud.ts': "import './main.ts';" });
  expect(await save('contract.ts')).toBe('page, and why');
});

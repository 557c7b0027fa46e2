import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createServer, defaultClientConditions } from 'vite';
import { root } from '../../scripts/run.js';
import { triptych } from '../../tooling/vite/index.ts';

type Content = string | Uint8Array;

/** Writes a game to a temporary folder, and runs Vite's dev server there on the engine's source. */
export async function startDevProject(files: Record<string, Content>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'triptych-dev-')));
  function save(name: string, content: Content): void {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/triptych-engine'), 'junction');
  symlinkSync(join(root, 'node_modules/three'), join(folder, 'node_modules/three'), 'junction');
  for (const [name, content] of Object.entries(files)) save(name, content);

  // Building the test pages has set it to production, which Vite would go by.
  process.env.NODE_ENV = 'development';
  const server = await createServer({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    plugins: [triptych()],
    resolve: { conditions: ['triptych-source', ...defaultClientConditions] },
    server: { host: '127.0.0.1', port: 0 },
  });
  process.env.NODE_ENV = 'production';
  await server.listen();

  return {
    url: server.resolvedUrls!.local[0],
    watcher: server.watcher,
    save,
    async close() {
      await server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type DevProject = Awaited<ReturnType<typeof startDevProject>>;

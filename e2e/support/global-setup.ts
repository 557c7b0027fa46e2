import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { root } from '../../scripts/run.js';
import { triptych } from '../../tooling/vite/index.ts';
import { findPages, siteConfig } from '../../vite.config.ts';

const GAMES = join(root, 'games');
const FIXTURES = join(root, 'e2e/fixtures');

/**
 * Builds the games and the test pages into a folder of this run's own and serves it on free ports, so that neither an
 * edit nor another run can disturb it. `E2E_PAGES=swarm,threads` builds only those; the hub's name is `.`.
 */
export default async function globalSetup() {
  const site = mkdtempSync(join(tmpdir(), 'triptych-e2e-'));
  process.once('exit', () => rmSync(site, { recursive: true, force: true }));

  const known = [...findPages(GAMES), ...findPages(FIXTURES)];
  const wanted = process.env.E2E_PAGES?.split(',').filter(Boolean) ?? known;
  const unknown = wanted.find((page) => !known.includes(page));
  if (unknown) throw new Error(`E2E_PAGES names '${unknown}', but the pages are: ${known.join(', ')}`);

  await buildPages(GAMES, site, wanted);
  await buildPages(FIXTURES, join(site, 'fixtures'), wanted);

  const [isolated, plain] = [await serve(site, true), await serve(site, false)];
  process.env.E2E_ISOLATED_ORIGIN = isolated.origin;
  process.env.E2E_PLAIN_ORIGIN = plain.origin;
  return () => Promise.all([isolated.close(), plain.close()]);
}

async function buildPages(folder: string, outDir: string, wanted: string[]) {
  const pages = findPages(folder).filter((page) => wanted.includes(page));
  if (pages.length > 0) await build({ ...siteConfig(folder, outDir, pages), configFile: false, logLevel: 'error' });
}

async function serve(site: string, isolate: boolean) {
  const server = await preview({
    configFile: false,
    root: site,
    appType: 'mpa',
    plugins: [triptych({ isolate })],
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
    logLevel: 'error',
  });
  return { origin: new URL(server.resolvedUrls!.local[0]).origin, close: () => server.close() };
}

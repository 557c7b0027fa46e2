import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../../scripts/run.js';
import { findPages, siteConfig } from '../../vite.config.ts';
import { createSiteFolder, serveSite } from './site.ts';

const GAMES = join(root, 'games');
const FIXTURES = join(root, 'e2e/fixtures');

/**
 * Builds the games and the test pages into a folder of this run's own and serves it on free ports, so that neither an
 * edit nor another run can disturb it. `E2E_PAGES=swarm,threads` builds only those; the hub's name is `.`.
 */
export default async function globalSetup() {
  const site = createSiteFolder();

  const known = [...findPages(GAMES), ...findPages(FIXTURES)];
  const wanted = process.env.E2E_PAGES?.split(',').filter(Boolean) ?? known;
  const unknown = wanted.find((page) => !known.includes(page));
  if (unknown) throw new Error(`E2E_PAGES names '${unknown}', but the pages are: ${known.join(', ')}`);

  await buildPages(GAMES, site, wanted);
  await buildPages(FIXTURES, join(site, 'fixtures'), wanted);

  return serveSite(site);
}

async function buildPages(folder: string, outDir: string, wanted: string[]) {
  const pages = findPages(folder).filter((page) => wanted.includes(page));
  if (pages.length > 0) await build({ ...siteConfig(folder, outDir, pages), configFile: false, logLevel: 'error' });
}

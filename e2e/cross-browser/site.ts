import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.js';
import { findPages } from '../../vite.config.ts';
import { buildSite, createSiteFolder, serve } from '../support/site.ts';
import { pageScript } from './page-script.ts';

export interface Site {
  origins: { isolated: string; plain: string };
  close(): Promise<unknown>;
}

/** Serves a production build of the games, and of some test pages under `/fixtures/`. */
export async function serveGames(): Promise<Site> {
  // Under Vitest it is 'test', which would make this a development build.
  process.env.NODE_ENV = 'production';
  const site = createSiteFolder();
  await buildPages(join(root, 'games'), site);
  await buildPages(join(root, 'e2e/fixtures'), join(site, 'fixtures'), [
    'additive-light',
    'embed-game',
    'navmesh',
    'parallel',
    'static-model',
  ]);
  writeFileSync(join(site, 'page-script.js'), pageScript);

  const [isolated, plain] = [await serve(site, true), await serve(site, false)];
  return {
    origins: { isolated: isolated.origin, plain: plain.origin },
    close: () => Promise.all([isolated.close(), plain.close()]),
  };
}

async function buildPages(folder: string, outDir: string, pages = findPages(folder)): Promise<void> {
  await buildSite(folder, outDir, pages);
  // WebDriver cannot run a script before a page's own, so each page is made to load it.
  for (const page of pages) {
    const file = join(outDir, page, 'index.html');
    writeFileSync(file, readFileSync(file, 'utf8').replace('<head>', '$&<script src="/page-script.js"></script>'));
  }
}

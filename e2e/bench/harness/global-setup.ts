import { join } from 'node:path';
import { buildSite, createSiteFolder, serveSite } from '../../support/site.ts';

/** Builds `pages/` as a game is built, but with its names kept for profiles. `E2E_PAGES=tick` builds only that. */
export default async function globalSetup() {
  const site = createSiteFolder();
  const pages = join(import.meta.dirname, '../pages');
  await buildSite(pages, site, process.env.E2E_PAGES?.split(','), { build: { minify: false } });
  return serveSite(site);
}

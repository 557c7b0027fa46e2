import { join } from 'node:path';
import { build, mergeConfig } from 'vite';
import { findPages, siteConfig } from '../../../vite.config.ts';
import { createSiteFolder, serveSite } from '../../support/site.ts';

/** Builds `pages/` as a game is built, but with its names kept for profiles. `E2E_PAGES=tick` builds only that. */
export default async function globalSetup() {
  const site = createSiteFolder();
  const pages = join(import.meta.dirname, '../pages');
  const config = siteConfig(pages, site, process.env.E2E_PAGES?.split(',') ?? findPages(pages));
  await build(mergeConfig(config, { configFile: false, logLevel: 'error', build: { minify: false } }));
  return serveSite(site);
}

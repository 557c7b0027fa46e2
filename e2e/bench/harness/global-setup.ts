import { join } from 'node:path';
import { build, mergeConfig } from 'vite';
import { siteConfig } from '../../../vite.config.ts';
import { createSiteFolder, serveSite } from '../../support/site.ts';

/** Builds `pages/` as a game is built, but with its names kept for profiles. */
export default async function globalSetup() {
  const site = createSiteFolder();
  const config = siteConfig(join(import.meta.dirname, '../pages'), site);
  await build(mergeConfig(config, { configFile: false, logLevel: 'error', build: { minify: false } }));
  return serveSite(site);
}

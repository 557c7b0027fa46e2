import { join } from 'node:path';
import type { Plugin } from 'vite';
import { root } from '../../scripts/run.js';
import { findPages } from '../../vite.config.ts';
import { buildSite, createSiteFolder, serveSite } from './site.ts';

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

  await Promise.all([buildPages(GAMES, site, wanted), buildPages(FIXTURES, join(site, 'fixtures'), wanted)]);

  return serveSite(site, [uncompressed]);
}

async function buildPages(folder: string, outDir: string, wanted: string[]) {
  const pages = findPages(folder).filter((page) => wanted.includes(page));
  if (pages.length === 0) return;
  await buildSite(folder, outDir, pages, {
    // One site lies in the other's folder, and both folders are new.
    build: { emptyOutDir: false },
    worker: { plugins: () => [coarseImageLight] },
  });
}

/** Vite's preview server would gzip the engine and three.js again for every page load. */
const uncompressed: Plugin = {
  name: 'uncompressed',
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      delete request.headers['accept-encoding'];
      next();
    });
  },
};

/**
 * three blurs the light from an image with 256 samples for each texel, which takes a software GPU ten seconds.
 * With fewer, the light is the same but for some noise.
 */
const coarseImageLight: Plugin = {
  name: 'coarse-image-light',
  transform: {
    filter: { id: /three\.module\.js$/ },
    handler(code) {
      const samples = 'const GGX_SAMPLES = 256;';
      if (!code.includes(samples)) this.error(`three no longer has "${samples}".`);
      return { code: code.replace(samples, 'const GGX_SAMPLES = 16;'), map: null };
    },
  },
};

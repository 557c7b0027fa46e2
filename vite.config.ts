import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defaultClientConditions, type UserConfig } from 'vite';
import { triptych } from './tooling/vite/index.ts';

/** The folders in `root` that hold an `index.html`, with `.` for `root` itself. */
export function findPages(root: string): string[] {
  return existsSync(root)
    ? ['.', ...readdirSync(root)].filter((page) => existsSync(join(root, page, 'index.html')))
    : [];
}

/** A site of pages that run on the engine's source. The end-to-end tests build theirs with it too. */
export function siteConfig(root: string, outDir: string, pages = findPages(root)): UserConfig {
  return {
    root,
    base: './',
    // A wrong URL should be a 404, not the hub.
    appType: 'mpa',
    cacheDir: join(import.meta.dirname, '.cache/vite'),
    plugins: [triptych()],
    resolve: { conditions: ['triptych-source', ...defaultClientConditions] },
    build: {
      outDir,
      emptyOutDir: true,
      rolldownOptions: { input: pages.map((page) => join(root, page, 'index.html')) },
    },
  };
}

export default siteConfig(join(import.meta.dirname, 'games'), join(import.meta.dirname, 'dist-site'));

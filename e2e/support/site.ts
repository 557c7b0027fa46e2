import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, mergeConfig, preview, type InlineConfig, type Plugin, type Rolldown } from 'vite';
import { triptych } from '../../tooling/vite/index.ts';
import { siteConfig } from '../../vite.config.ts';

/** A folder to build a site into, which goes when the process ends. */
export function createSiteFolder(): string {
  const site = mkdtempSync(join(tmpdir(), 'triptych-e2e-'));
  process.once('exit', () => rmSync(site, { recursive: true, force: true }));
  return site;
}

/** Builds some pages of a folder as the games' site is built, with any `changes` to its config. */
export async function buildSite(folder: string, outDir: string, pages?: string[], changes: InlineConfig = {}) {
  const config = { ...siteConfig(folder, outDir, pages), configFile: false, logLevel: 'error' };
  return (await build(mergeConfig(config, changes))) as Rolldown.RolldownOutput;
}

/** Serves a built site as the `origins` of a test, and returns a function that stops it. */
export async function serveSite(site: string, plugins: Plugin[] = []) {
  const [isolated, plain] = [await serve(site, true, plugins), await serve(site, false, plugins)];
  process.env.E2E_ISOLATED_ORIGIN = isolated.origin;
  process.env.E2E_PLAIN_ORIGIN = plain.origin;
  return () => Promise.all([isolated.close(), plain.close()]);
}

export async function serve(site: string, isolate: boolean, plugins: Plugin[] = []) {
  const server = await preview({
    configFile: false,
    root: site,
    appType: 'mpa',
    plugins: [triptych({ isolate }), ...plugins],
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, cors: false },
    logLevel: 'error',
  });
  return { origin: new URL(server.resolvedUrls!.local[0]).origin, close: () => server.close() };
}

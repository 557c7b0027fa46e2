import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { fail } from '../../shared/errors/triptych-error.ts';
import { ISOLATION_HEADERS } from './isolation.ts';

/** A static host that takes its response headers from a file. */
export type Host = 'netlify' | 'cloudflare' | 'vercel';

interface Site {
  root: string;
  outDir: string;
  warn(message: string): void;
}

const HEADERS = Object.entries(ISOLATION_HEADERS);
const ADVICE = `For shared memory, every path needs ${HEADERS.map((header) => header.join(': ')).join(' and ')}.`;

const writers: Record<Host, (site: Site) => void> = {
  netlify: writeHeadersFile,
  cloudflare: writeHeadersFile,
  vercel: writeVercelFile,
};

/** Has a build write the files that make these hosts serve it cross-origin isolated. */
export function headerFiles(hosts: Host | readonly Host[]): Plugin {
  const wanted = new Set([hosts].flat().map(writerFor));
  return {
    name: 'triptych:header-files',
    apply: 'build',
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    writeBundle({ dir }) {
      const site = { root: this.environment.config.root, outDir: dir!, warn: (text: string) => this.warn(text) };
      for (const write of wanted) write(site);
    },
  };
}

function writerFor(host: Host): (site: Site) => void {
  if (Object.hasOwn(writers, host)) return writers[host];
  fail('BAD_ARGUMENT', `\`headersFor\` takes ${Object.keys(writers).join(', ')}, but not ${JSON.stringify(host)}.`);
}

/** Netlify and Cloudflare share a format. The project's own file has been copied from `public/` by now. */
function writeHeadersFile({ outDir, warn }: Site): void {
  const path = join(outDir, '_headers');
  const lines = existsSync(path) ? readFileSync(path, 'utf8').trimEnd().split(/\r?\n/) : [];
  // One rule for each path, so that no host has to choose between two.
  if (!lines.some((line) => line.trim() === '/*')) lines.push('/*');
  const start = lines.findLastIndex((line) => line.trim() === '/*') + 1;
  const end = lines.findIndex((line, index) => index >= start && /^\s*(\/|https:)/.test(line));
  const everywhere = lines.slice(start, end < 0 ? undefined : end);

  for (const [name, value] of HEADERS.toReversed()) {
    const sets = (line: string) => line.trim().toLowerCase().startsWith(`${name.toLowerCase()}:`);
    // Both hosts join a header that is given twice, and a browser then ignores it.
    if (!lines.some(sets)) lines.splice(start, 0, `  ${name}: ${value}`);
    else if (!everywhere.some(sets)) warn(`_headers sets ${name} for some paths only, so it was not added. ${ADVICE}`);
  }
  writeFileSync(path, `${lines.join('\n')}\n`);
}

/** Vercel reads its file from the project, before it builds, so this one has to be committed. */
function writeVercelFile({ root, warn }: Site): void {
  const own = ['json', 'toml', 'ts', 'mts', 'js', 'mjs', 'cjs'].map((extension) => `vercel.${extension}`);
  const found = own.find((name) => existsSync(join(root, name)));
  if (found) {
    const text = readFileSync(join(root, found), 'utf8').toLowerCase();
    if (HEADERS.every(([name]) => text.includes(name.toLowerCase()))) return;
    return warn(`${found} does not isolate the site, and was left as it is. ${ADVICE}`);
  }
  const headers = [{ source: '/(.*)', headers: HEADERS.map(([key, value]) => ({ key, value })) }];
  writeFileSync(join(root, 'vercel.json'), `${JSON.stringify({ headers }, null, 2)}\n`);
  warn('Wrote vercel.json. Commit it: Vercel reads it before the build starts.');
}

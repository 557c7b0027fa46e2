import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { WORKER_ENTRY } from './comlink-workers.ts';

const ENGINE_FILE = normalizePath(fileURLToPath(import.meta.url));

/**
 * Resolves the imports that vite-plugin-comlink puts into a game's code as if the engine had made them. The game need
 * not depend on those packages, and `endpointSymbol`, a plain `Symbol()`, comes from the one module the engine reads.
 */
export function engineImports(): Plugin {
  return {
    name: 'triptych:engine-imports',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^(comlink|vite-plugin-comlink\/symbol)$/ },
      handler(source, importer, options) {
        if (source === 'comlink' && !importer?.includes(WORKER_ENTRY)) return null;
        return this.resolve(source, ENGINE_FILE, { ...options, skipSelf: true });
      },
    },
  };
}

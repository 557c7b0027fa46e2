import { existsSync, readFileSync } from 'node:fs';
import { normalizePath, type Plugin } from 'vite';
import { ENGINE_FOLDER } from './engine-dependencies.ts';

/**
 * Keeps names and source maps in `vite build --mode profile`. The timing needs no plugin: the engine's code asks for
 * `import.meta.env.MODE`, and any other mode leaves that code dead.
 */
export function profiling(): Plugin {
  const engineFolder = normalizePath(ENGINE_FOLDER);
  return {
    name: 'triptych:profiling',
    apply: (_config, { command, mode }) => command === 'build' && mode === 'profile',
    // Dead code still goes, and the rest runs as fast: minifying only makes it shorter.
    config: () => ({ build: { minify: false, sourcemap: true } }),
    // A build reads no package's source maps by itself, and the installed engine's lead to its TypeScript.
    load: {
      filter: { id: /\.js$/ },
      handler(id) {
        if (!id.startsWith(engineFolder) || !existsSync(`${id}.map`)) return null;
        return { code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') };
      },
    },
  };
}

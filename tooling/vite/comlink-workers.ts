import type { Plugin } from 'vite';
import { comlink } from 'vite-plugin-comlink';
import { findComlinkWorkers } from './find-comlink-workers.ts';

/** Marks the module that vite-plugin-comlink generates around a worker's file. */
export const WORKER_ENTRY = 'internal:comlink:';

const USAGE = "new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' })";

/** The hooks of vite-plugin-comlink, with what they use of their context. */
interface ComlinkHooks {
  resolveId(id: string): string | undefined;
  load(id: string): Promise<string>;
  transform(
    this: { resolve(): { id: string }; getCombinedSourcemap(): null },
    code: string,
    id: string,
  ): Promise<{ code: string }>;
}

/**
 * vite-plugin-comlink, handed one expression at a time. Given a whole file it also rewrites comments and strings, and
 * it ends each rewrite with a semicolon, which breaks `sim: () => new ComlinkWorker(…)`.
 */
export function comlinkWorkers(): Plugin {
  const hooks = comlink()[0] as unknown as ComlinkHooks;
  let root = '';

  async function rewrite(file: string, options: object, importer: string) {
    // The path ends up in a URL and between quotes, so leave out the part that the project does not control.
    const id = file.startsWith(`${root}/`) ? file.slice(root.length) : file;
    const context = { resolve: () => ({ id }), getCombinedSourcemap: () => null };
    const literal = JSON.stringify({ ...options, type: 'module' });
    const call = `new ComlinkWorker(new URL('worker', import.meta.url), ${literal})`;
    const [helperImport, statement] = (await hooks.transform.call(context, call, importer)).code.split('\n');
    return { helperImport, expression: statement.replace(/;$/, '') };
  }

  return {
    name: 'triptych:comlink-workers',
    configResolved(config) {
      root = config.root;
    },
    resolveId: { filter: { id: new RegExp(WORKER_ENTRY) }, handler: (id) => hooks.resolveId(id) },
    load: {
      filter: { id: new RegExp(WORKER_ENTRY) },
      // A file that exports nothing serves itself, and a second, empty API would answer its calls with errors.
      handler: async (id) => (await hooks.load(id)).replace('expose(api)', 'if (Object.keys(api).length > 0) $&'),
    },
    transform: {
      filter: { code: /\bnew\s+ComlinkWorker\b/, id: { exclude: /\.(html|css|json|md)$|[?&]raw\b/ } },
      async handler(code, id) {
        const calls = findComlinkWorkers(this.parse(code));
        if (calls.length === 0) return null;

        let result = code;
        let footer = '';
        for (const { start, end, literals } of calls.toReversed()) {
          if (!literals) return this.error(`ComlinkWorker's path and options must be literals: ${USAGE}`, start);
          const file = await this.resolve(literals.path, id);
          if (!file) return this.error(`ComlinkWorker cannot find '${literals.path}'.`, start);
          const { helperImport, expression } = await rewrite(file.id, literals.options, id);
          const lineBreaks = code.slice(start, end).replaceAll(/[^\n]/g, '');
          result = result.slice(0, start) + `${expression.slice(0, -1)}${lineBreaks})` + result.slice(end);
          footer = helperImport;
        }
        // Imports are hoisted. With this one last every line keeps its number, and the source map holds.
        return { code: `${result}\n${footer}`, map: null };
      },
    },
  };
}

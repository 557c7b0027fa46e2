/// <reference types="vite/client" />
import type { Remote } from 'comlink';
import type { endpointSymbol } from 'vite-plugin-comlink/symbol';

declare global {
  /**
   * Starts a module worker behind a Comlink proxy. The `triptych()` Vite plugin rewrites this expression, so the path
   * and the options must be literals.
   *
   * @example
   * sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' })
   */
  const ComlinkWorker: new <Exports = object>(
    url: URL,
    options?: WorkerOptions,
  ) => Remote<Exports> & { readonly [endpointSymbol]: Worker };
}

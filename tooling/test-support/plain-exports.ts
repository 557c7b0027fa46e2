import type { Plugin } from 'vite';
import { ssrModuleExportsKey } from 'vite/module-runner';

/** An export that is still undefined is part of an import cycle, or is assigned later, and keeps its getter. */
const footer = `
for (const [name, value] of Object.entries(${ssrModuleExportsKey})) {
  if (value !== undefined) Object.defineProperty(${ssrModuleExportsKey}, name, { value, writable: true });
}
// V8 gives fast properties to an object that is in use as a prototype.
for (const _ in Object.create(${ssrModuleExportsKey}));
`;

/**
 * Turns a module's exports into plain properties once it has run. Vitest makes each use of an import a call to a getter
 * on a dictionary, which V8 cannot inline, and which slows the tests that play whole games.
 */
export const plainExports: Plugin = {
  name: 'plain-exports',
  enforce: 'post',
  transform: {
    filter: { id: { include: /\.ts$/, exclude: /\.test\.ts$/ }, code: { exclude: /^export let /m } },
    handler: (code) => ({ code: code + footer, map: null }),
  },
};

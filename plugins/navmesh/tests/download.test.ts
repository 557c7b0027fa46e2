import { build, defaultClientConditions } from 'vite';
import { expect, it } from 'vitest';

/** The modules that a build of an entry keeps some of, leaving aside the engine's own. */
async function modulesOf(entry) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['triptych-source', ...defaultClientConditions] },
    build: {
      write: false,
      minify: false,
      lib: { entry: new URL(entry, import.meta.url).pathname, formats: ['es'] },
      rolldownOptions: { external: /^triptych-engine/ },
    },
  });
  return output.flatMap(({ moduleIds }) => moduleIds);
}

it('keeps the baker out of a game that only loads a mesh', async () => {
  const isBaker = (id) => /navcat|\/bake\//.test(id);
  expect((await modulesOf('../sim.ts')).filter(isBaker)).toEqual([]);
  expect((await modulesOf('../baker.ts')).filter(isBaker)).toContainEqual(expect.stringContaining('navcat'));
});

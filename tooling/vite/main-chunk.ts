import { normalizePath, type Plugin } from 'vite';
import { ENGINE_FOLDER } from './engine-dependencies.ts';

/**
 * Makes one file of the engine's first download. Left alone, the bundler cuts out each module that code loaded on
 * demand also uses, as such code cannot import from an entry that is still awaiting `createEngine`. Those scraps
 * are a request each, and compress badly.
 */
export function mainChunk(): Plugin {
  // A group takes in all that its modules import.
  const test = (id: string): boolean => id.startsWith(`${normalizePath(ENGINE_FOLDER)}main-thread/create-engine.`);

  return {
    name: 'triptych:main-chunk',
    apply: (config, { command, isSsrBuild }) => command === 'build' && !isSsrBuild && !config.build?.lib,
    // Every browser that can run the engine preloads modules by itself.
    config: ({ build }) =>
      build?.modulePreload === undefined ? { build: { modulePreload: { polyfill: false } } } : {},
    outputOptions(output) {
      const { input = [] } = this.environment.config.build.rolldownOptions;
      // Of several pages, one that shares a single module with the engine would have to download it all.
      const hasOnePage = typeof input === 'string' || Object.keys(input).length <= 1;
      const isLeftToUs = (output.codeSplitting ?? output.advancedChunks ?? output.manualChunks) === undefined;
      if (!hasOnePage || !isLeftToUs) return null;
      return { ...output, codeSplitting: { groups: [{ name: 'triptych', test, tags: ['$initial'] }] } };
    },
  };
}

import { defaultClientConditions, defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';
import { ByEnvironment } from './tooling/test-support/by-environment.ts';
import { plainExports } from './tooling/test-support/plain-exports.ts';

export default defineConfig({
  cacheDir: '.cache/vitest',
  plugins: [plainExports],
  // Tests in happy-dom resolve as a client does, the rest as a server.
  resolve: { conditions: ['triptych-source', ...defaultClientConditions] },
  ssr: { resolve: { conditions: ['triptych-source', ...defaultServerConditions.filter((name) => name !== 'module')] } },
  test: {
    include: ['**/*.test.ts'],
    // The tutorial's files need a created game round them, which e2e/shipping.spec.ts has.
    exclude: ['**/node_modules', '.*/**', 'dist*/**', 'docs/examples/tutorial'],
    // The engine has no module state to keep apart, and importing it afresh for each file takes as long as the tests.
    isolate: false,
    sequence: { sequencer: ByEnvironment },
    unstubGlobals: true,
    unstubEnvs: true,
    setupFiles: ['tooling/test-support/fail-on-warnings.ts'],
    maxWorkers: '100%',
    // Only there to end a hang: no test asserts on time, and a loaded machine must not fail one.
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});

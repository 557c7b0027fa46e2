import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.ts';

export default defineConfig({
  ...tests,
  test: { include: ['e2e/firefox/*.firefox.ts'], reporters: 'verbose', testTimeout: 300_000, hookTimeout: 300_000 },
});

import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './scripts/chromium.js';

// Playwright empties its output folder, so runs that overlap need one each. Its workers inherit the name.
process.env.E2E_RUN ??= `${Date.now()}-${process.pid}`;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  testIgnore: 'e2e/bench/**',
  globalSetup: './e2e/support/global-setup.ts',
  outputDir: `test-results/${process.env.E2E_RUN}`,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // One page already keeps three threads and a software GPU busy.
  workers: 1,
  // A retry would hide the races that these tests are there to find.
  retries: 0,
  // Only there to end a hang: no test asserts on time, and a loaded machine must not fail one.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 640, height: 400 },
    screenshot: 'only-on-failure',
    launchOptions: chromiumLaunchOptions(),
  },
});

import { defineConfig } from '@playwright/test';
import { measuredBrowser, viewport } from './harness/browsers.ts';

export default defineConfig({
  testMatch: '*.bench.ts',
  globalSetup: './harness/global-setup.ts',
  outputDir: '../../.cache/bench',
  reporter: [['list'], ['./harness/reporter.ts']],
  workers: 1,
  timeout: 300_000,
  use: { viewport, launchOptions: measuredBrowser() },
});

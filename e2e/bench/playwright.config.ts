import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from '../../scripts/chromium.js';

const launchOptions = chromiumLaunchOptions();
// The GPU process drops draw calls; see also `spareGpu`. A software renderer would otherwise take both the processor
// and the frame rate from the threads that are being measured.
const args = [...launchOptions.args, '--disable-gl-drawing-for-tests'];

export default defineConfig({
  testMatch: '*.bench.ts',
  globalSetup: './harness/global-setup.ts',
  outputDir: '../../.cache/bench',
  reporter: [['list'], ['./harness/reporter.ts']],
  workers: 1,
  timeout: 300_000,
  use: { viewport: { width: 640, height: 400 }, launchOptions: { ...launchOptions, args } },
});

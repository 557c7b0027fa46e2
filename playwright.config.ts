import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './scripts/chromium.js';

// Playwright empties its output folder, so runs that overlap need one each. Its workers inherit the name.
process.env.E2E_RUN ??= `${Date.now()}-${process.pid}`;

const { executablePath, args } = chromiumLaunchOptions();
// Putting the page together on the processor is much less work than doing it on an emulated GPU.
const launchWith = (...more: string[]) => ({ executablePath, args: [...args, '--disable-gpu-compositing', ...more] });
const unseen = { launchOptions: launchWith('--disable-gl-drawing-for-tests') };
const [bench, shipping] = ['e2e/bench/**', 'shipping.spec.ts'];

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  tsconfig: './e2e/support/tsconfig.paths.json',
  globalSetup: './e2e/support/global-setup.ts',
  outputDir: `test-results/${process.env.E2E_RUN}`,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // A test spends much of its time waiting on one thread, but its software GPU can fill every core.
  workers: 3,
  // A retry would hide the races that these tests are there to find.
  retries: 0,
  // Only there to end a hang: no test asserts on time, and a loaded machine must not fail one.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 640, height: 400 },
    screenshot: 'only-on-failure',
  },
  projects: [
    // First, as its installs are minutes of work that only one worker can do.
    { name: 'shipping', testMatch: shipping, use: unseen },
    { name: 'drawn', testIgnore: [bench, shipping], grepInvert: /@unseen/, use: { launchOptions: launchWith() } },
    { name: 'unseen', testIgnore: [bench, shipping], grep: /@unseen/, use: unseen },
  ],
});

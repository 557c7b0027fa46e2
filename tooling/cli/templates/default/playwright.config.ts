import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from 'triptych-engine/playwright';

export default defineConfig({
  testDir: 'e2e',
  // Vitest would take a file called *.spec.ts for one of its own.
  testMatch: '*.e2e.ts',
  // Drawing in software is slow, so the limit is high and the picture small.
  timeout: 120_000,
  use: { baseURL: process.env.GAME_URL, viewport: { width: 480, height: 320 }, launchOptions: chromiumLaunchOptions() },
  webServer: {
    command: 'npm run build && npm run preview',
    // Vite takes the first free port and prints its address, which Playwright puts in GAME_URL.
    wait: { stdout: /(?<game_url>http:\/\/localhost:\d+\/)/ },
    timeout: 120_000,
  },
});

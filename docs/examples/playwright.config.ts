// #region config
import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from 'triptych-engine/playwright';

export default defineConfig({
  testMatch: '*.spec.ts',
  webServer: { command: 'npx vite build && npx vite preview --port 4173', port: 4173 },
  use: { viewport: { width: 480, height: 300 }, launchOptions: chromiumLaunchOptions() },
});
// #endregion config

import { existsSync, readFileSync } from 'node:fs';
import { chromiumLaunchOptions as findOptions, findChromium } from '../tooling/playwright/chromium.ts';
import { run, runTool } from './run.js';

// Tests need no network, and on a closed one these services fail over and over.
const offlineArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Options for Playwright's `chromium.launch`. Installs a browser first if there is none. */
export function chromiumLaunchOptions() {
  if (!findChromium()) installChromium();
  const { executablePath, args } = findOptions();
  return { executablePath, args: [...args, ...offlineArgs] };
}

function installChromium() {
  console.log('No Chromium found, so installing one. Set CHROMIUM_PATH to use your own.');
  if (process.getuid?.() === 0 && isDebian()) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-qq', '-y', '--no-install-recommends', 'chromium-headless-shell'], { env });
  } else {
    runTool('@playwright/test', 'playwright', ['install', '--no-shell', 'chromium']);
  }
  if (!findChromium()) throw new Error('Chromium was installed but cannot be found. Set CHROMIUM_PATH to it.');
}

// Not /etc/debian_version: Ubuntu has that too, and its package only points to a snap.
function isDebian() {
  return existsSync('/etc/os-release') && /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));
}

import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { run, runTool } from './run.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export const chromiumArgs = [
  // The software renderer that ships with Chromium: WebGL2, and the same pixels, with or without a GPU.
  '--use-gl=angle',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // Tests need no network, and on a closed one these services fail over and over.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** The browser named by `CHROMIUM_PATH`, else one on PATH, else the one that Playwright downloaded, if any. */
export function findChromium() {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  if (CHROMIUM_PATH) {
    if (!isFile(CHROMIUM_PATH)) throw new Error(`CHROMIUM_PATH is ${CHROMIUM_PATH}, which is not a file.`);
    return CHROMIUM_PATH;
  }
  const folders = PATH.split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find(isFile);
}

/** Options for Playwright's `chromium.launch`. Installs a browser first if there is none. */
export function chromiumLaunchOptions() {
  return { executablePath: findChromium() ?? installChromium(), args: chromiumArgs };
}

function installChromium() {
  console.log('No Chromium found, so installing one. Set CHROMIUM_PATH to use your own.');
  if (process.getuid?.() === 0 && isDebian()) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-qq', '-y', '--no-install-recommends', 'chromium'], { env });
  } else {
    runTool('@playwright/test', 'playwright', ['install', '--no-shell', 'chromium']);
  }
  const path = findChromium();
  if (!path) throw new Error('Chromium was installed but cannot be found. Set CHROMIUM_PATH to it.');
  return path;
}

// Not /etc/debian_version: Ubuntu has that too, and its package only points to a snap.
function isDebian() {
  return existsSync('/etc/os-release') && /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));
}

/** @param {string} path */
function isFile(path) {
  return existsSync(path) && statSync(path).isFile();
}

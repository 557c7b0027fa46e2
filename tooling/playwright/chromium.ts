import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { fail } from '../../shared/errors/triptych-error.ts';

// The shell comes first: the whole browser builds a window and its toolbars for each test, even when it is headless.
const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** The browser named by `CHROMIUM_PATH`, else one on PATH, else the one that Playwright downloaded, if any. */
export function findChromium(): string | undefined {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  if (CHROMIUM_PATH) {
    if (!isFile(CHROMIUM_PATH)) fail('BAD_ARGUMENT', `CHROMIUM_PATH is ${CHROMIUM_PATH}, which is not a file.`);
    return CHROMIUM_PATH;
  }
  const folders = PATH.split(delimiter).filter(Boolean);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find(isFile);
}

/**
 * For `use.launchOptions` in a Playwright config: the Chromium that `CHROMIUM_PATH` names, else one on PATH, else
 * Playwright's own. It draws in software, which gives WebGL 2, and the same pixels, with or without a GPU.
 */
export function chromiumLaunchOptions(): { executablePath: string | undefined; args: string[] } {
  return {
    executablePath: findChromium(),
    args: ['--use-gl=angle', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  };
}

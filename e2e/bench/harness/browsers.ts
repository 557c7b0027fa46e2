import { chromium, type LaunchOptions, type Page } from '@playwright/test';
import { chromiumLaunchOptions } from '../../../scripts/chromium.js';

/** `BENCH_GPU=1` draws with the machine's GPU, and for real in every benchmark. */
export const usesGpu = Boolean(process.env.BENCH_GPU);

export const viewport = { width: 640, height: 400 };

/** @param extra More of Chromium's switches. */
export function drawingBrowser(...extra: string[]): LaunchOptions {
  const options = chromiumLaunchOptions();
  const args = usesGpu
    ? [...options.args.filter((arg) => !/swiftshader|--use-gl/.test(arg)), '--enable-gpu', '--ignore-gpu-blocklist']
    : options.args;
  return { ...options, args: [...args, ...extra, ...(process.env.BENCH_CHROMIUM_ARGS?.split(' ') ?? [])] };
}

/**
 * With no GPU, this one drops draw calls in its GPU process; see also `spareGpu`. A software renderer would otherwise
 * take both the processor and the frame rate from the threads that are being measured.
 */
export const measuredBrowser = (): LaunchOptions =>
  usesGpu ? drawingBrowser() : drawingBrowser('--disable-gl-drawing-for-tests');

/** Gives `use` a page in a browser of its own. */
export async function inBrowser<T>(options: LaunchOptions, use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch(options);
  try {
    return await use(await browser.newPage({ viewport }));
  } finally {
    await browser.close();
  }
}

import { test, type Page } from '@playwright/test';

type Figure = [name: string, milliseconds: number];

export interface Row {
  work: string;
  engine: number;
  peer: Figure;
  /** A bound on the engine's time: so many times the peer's at most, or at least so many times less. */
  target?: { atMost: number } | { timesLess: number };
}

export interface Report {
  browser: string;
  renderer: string;
  rows: Row[];
}

export const reportName = 'figures';

/** Adds rows to the table that ends the run. A missed target is shown there, and is no failure. */
export async function report(page: Page, ...rows: Row[]): Promise<void> {
  const renderer = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2')!;
    return String(gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL));
  });
  const browser = `Chromium ${page.context().browser()!.version()}`;
  await test.info().attach(reportName, { body: JSON.stringify({ browser, renderer, rows } satisfies Report) });
}

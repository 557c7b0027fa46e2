import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { chromium } from '@playwright/test';
import { expect } from 'vitest';
import { chromiumLaunchOptions } from '../../scripts/chromium.js';
import { loadReplay } from '../../tooling/testing/index.ts';
import { decodePixels, differingShare, shrink, type Pixels } from '../support/pixels.ts';
import { step, type PlayedGame } from './games.ts';
import { inPage, timeout, type Tab } from './tab.ts';

export interface Run {
  tab: Tab;
  /** Chromium, with a viewport of the same size. */
  reference: Tab;
  origin: string;
  transport: 'shared' | 'transfer';
  /** The start of the paths of the two screenshots. */
  output: string;
}

/** The side of the squares that pixels are averaged over, as browsers smooth edges differently. */
const blockSize = 6;
/** The share of those squares that may differ from Chromium's. */
const maxDifference = 0.005;
/** How far a square's red, green or blue may be from Chromium's, out of 255. */
const tolerance = 24;

interface Comparison {
  drawn: number;
  different: number;
}

/** Two empty pictures would be alike too, so something must be drawn. */
const isAlike = ({ drawn, different }: Comparison): boolean => drawn > maxDifference * 4 && different < maxDifference;

/**
 * Plays a game and saves it. The recording must play in Node with the same hashes, and the save must look the same
 * when it is restored in this browser and in Chromium.
 */
export async function playGame({ path, sim, setup, play }: PlayedGame, run: Run): Promise<void> {
  const { tab, reference } = run;
  await Promise.all([tab, reference].map((each) => open(each, run.origin + path)));
  expect(await inPage(tab, () => game.engine.transport)).toBe(run.transport);

  await inPage(tab, () => void (globalThis.recording = game.engine.record({ hashEvery: 5 })));
  await play(tab);
  const { replay, save } = await inPage(tab, async () => {
    const recorded = await recording.stop();
    await game.engine.saves.save('played');
    return { replay: toBase64(recorded), save: toBase64((await game.engine.saves.read('played'))!) };
  });

  await Promise.all([tab, reference].map((each) => restore(each, save)));
  // A transition or a fade of the game's own runs in real time, so the pictures may take a while to settle.
  await expect.poll(() => comparePictures(run), { timeout }).toSatisfy(isAlike);
  for (const each of [tab, reference]) expect(await inPage(each, () => collectErrors())).toEqual([]);

  if (sim) {
    const inNode = await loadReplay(Buffer.from(replay, 'base64'), [sim], { games: setup ? [setup] : [] });
    const { ticks, divergence } = inNode.play();
    expect(ticks).toBeGreaterThan(0);
    expect(divergence).toBeUndefined();
  }
}

export async function open(tab: Tab, url: string): Promise<void> {
  await tab.goto(url);
  await inPage(tab, () => startGame());
}

export async function restore(tab: Tab, save: string): Promise<void> {
  await inPage(tab, (text) => game.engine.restore(fromBase64(text)), save);
  await step(tab, 2);
}

/** The shares of Chromium's picture that are not background, and that the other browser draws differently. */
async function comparePictures({ tab, reference, output }: Run): Promise<Comparison> {
  const [picture, expected] = await Promise.all([
    pictureOf(tab, `${output}.png`),
    pictureOf(reference, `${output}.chromium.png`),
  ]);
  return {
    drawn: differingShare(expected, flatCopyOf(expected), tolerance),
    different: differingShare(picture, expected, tolerance),
  };
}

async function pictureOf(tab: Tab, file: string): Promise<Pixels> {
  await inPage(tab, () => game.whenShown());
  const png = await tab.screenshot();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, png);
  return shrink(decodePixels(Buffer.from(png)), blockSize);
}

/** A picture of the same size, all in the colour of the first pixel. */
const flatCopyOf = (pixels: Pixels): Pixels => ({ ...pixels, data: pixels.data.map((_, at) => pixels.data[at % 4]) });

/** Opens Chromium with a viewport like that of `tab`. */
export async function openReference(tab: Tab): Promise<Tab> {
  const viewport = await inPage(tab, () => ({ width: innerWidth, height: innerHeight }));
  const { executablePath, args } = chromiumLaunchOptions();
  const browser = await chromium.launch({ executablePath, args: [...args, '--disable-gpu-compositing'] });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(timeout);
  return {
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    setKey: (key, state) => page.keyboard[state](key),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

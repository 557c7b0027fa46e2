import type { Page } from '@playwright/test';
import sharp from 'sharp';

interface TraceEvent {
  name: string;
  ts: number;
  args: { snapshot?: string; data?: { message?: string; documentLoaderURL?: string } };
}

/** Times are milliseconds on the trace's clock. */
export interface Film {
  /** Each frame that the compositor presented, and the middle of what is white in it, as a share of the width. */
  frames: { at: number; x: number }[];
  /** When each key that `markKeys` saw was pressed. */
  keys: number[];
  /** When the page's navigation began, if it did. */
  navigation: number | undefined;
}

/** Records what a page shows during `work`. Chromium keeps at most 450 frames of a trace. */
export async function film(page: Page, work: () => Promise<void>): Promise<Film> {
  const browser = page.context().browser()!;
  const categories = ['devtools.timeline', 'blink.user_timing', 'disabled-by-default-devtools.screenshot'];
  await browser.startTracing(page, { categories });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const named = (wanted: string) => events.filter(({ name }) => name === wanted).toSorted((a, b) => a.ts - b.ts);
  const navigation = named('navigationStart').find(({ args }) => args.data?.documentLoaderURL?.startsWith('http'));

  return {
    frames: await Promise.all(
      named('Screenshot').map(async ({ ts, args }) => ({ at: ts / 1000, x: await middleOfWhite(args.snapshot!) })),
    ),
    keys: named('TimeStamp').flatMap(({ ts, args }) => {
      const [label, late] = args.data!.message!.split(' ');
      return label === 'key' ? ts / 1000 - Number(late) : [];
    }),
    navigation: navigation && navigation.ts / 1000,
  };
}

/** NaN for a picture that is blank, black or white. */
async function middleOfWhite(jpeg: string): Promise<number> {
  const { data, info } = await sharp(Buffer.from(jpeg, 'base64'))
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  let [sum, count] = [0, 0];
  for (let at = 0; at < data.length; at++) {
    if (data[at] < 128) continue;
    sum += (at % info.width) + 0.5;
    count++;
  }
  return count < data.length / 2 ? sum / count / info.width : NaN;
}

import { expect, type Page } from '@playwright/test';
import { decodePixels, type Pixels } from './pixels.ts';

/** Blocks the main thread in a synchronous request, and shows `enough` each picture presented until it says so. */
export async function filmWhileBlocked(page: Page, enough: (picture: Pixels) => boolean): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  const request = new Promise<() => Promise<void>>((resolve) => {
    void page.route('**/block', (route) => resolve(() => route.fulfill({ body: '' })));
  });
  let blocked = false;
  let done = false;
  screen.on('Page.screencastFrame', ({ data, sessionId }) => {
    screen.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
    if (blocked) done ||= enough(decodePixels(Buffer.from(data, 'base64')));
  });
  await screen.send('Page.startScreencast', { format: 'png' });

  const block = page.evaluate(() => {
    const xhr = new XMLHttpRequest();
    xhr.open('GET', 'block', false);
    xhr.send();
    return xhr.status;
  });
  const release = await request;
  blocked = true;
  await expect.poll(() => done, { intervals: [50], timeout: 90_000 }).toBe(true);
  await release();
  expect(await block).toBe(200);
  await screen.detach();
}

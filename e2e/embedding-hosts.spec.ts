/** Hosts that make life hard: a strict policy, a frame on another site, and React's development checks. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { cornersKtx2, cornersPng, quadDraco, quadGlb, toneWav } from './support/asset-files.ts';
import { test as base, colorAt, expect, locateEngine, screenshotPixels, unseenRelease } from './support/index.ts';
import { makeModelFiles } from './support/models/files.ts';
import { buildSite, createSiteFolder } from './support/site.ts';

/** The policy that the manual gives. */
const strict = /^Content-Security-Policy: (.*)$/m.exec(
  readFileSync(join(import.meta.dirname, '../docs/embedding.md'), 'utf8'),
)![1];

const test = base.extend({
  /** Another origin, which serves its own `files` and then the site, each with the policy that `policyFor` gives. */
  async host({ origins }, use) {
    const host = { origin: '', files: new Map(), violations: [], policyFor: (_path) => '' };
    const server = createServer((request, response) => {
      void (async () => {
        const path = request.url!;
        if (path === '/report') {
          host.violations.push(JSON.parse(await text(request))['csp-report']);
          return response.end();
        }
        const policy = host.policyFor(path);
        if (policy) response.setHeader('Content-Security-Policy', `${policy}; report-uri /report`);
        if (host.files.has(path)) return response.end(host.files.get(path));
        const found = await fetch(origins.plain + path);
        response.writeHead(found.status, { 'Content-Type': found.headers.get('Content-Type') ?? 'text/plain' });
        return response.end(Buffer.from(await found.arrayBuffer()));
      })();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await use(host);
    server.close().closeAllConnections();
  },
});

test.use({ viewport: { width: 240, height: 160 } });

async function openGuest(page: Page, origin: string, options = {}) {
  await page.goto(`${origin}/fixtures/embedding/`);
  await page.evaluate((given) => mount('a', given).then(() => {}), options);
  const game = locateEngine(page);
  /** Loads a scene with one asset, and gives its failure if it has one. */
  const load = (file: string) =>
    game.evaluate((engine, url) => {
      engine.scenes.register({ id: `guest${url}`, assets: { file: url } });
      return engine.scenes.load(`guest${url}`).then(
        () => 'loaded',
        (error) => `${error.code} ${error.message}`,
      );
    }, file);
  return { game, load };
}

test.describe('a Content-Security-Policy', () => {
  let files: Map<string, Uint8Array>;
  test.beforeAll(async () => {
    files = new Map([
      ['/plain.glb', await quadGlb()],
      ['/image.png', cornersPng()],
      ['/tone.wav', toneWav(440, 1)],
      ['/draco.glb', await quadDraco()],
      ['/meshopt.glb', (await makeModelFiles(['meshopt.glb'])).get('meshopt.glb')!],
      ['/basis.ktx2', await cornersKtx2()],
    ]);
  });

  test('that allows only the own origin, on the page and its workers, is never violated', async ({ page, host }) => {
    Object.assign(host, { files, policyFor: () => strict });
    const { game, load } = await openGuest(page, host.origin, { webAssembly: false });
    await page.getByRole('button').click();
    await expect.poll(() => game.read('coinsInWorld')).toBe(1);
    await game.ready();
    expect(colorAt(await screenshotPixels(page), 40, 33)).toEqual([255, 0, 0]);
    await expect(page.getByRole('button')).toHaveAttribute('style', 'opacity: 1;');
    for (const file of ['/plain.glb', '/image.png', '/tone.wav']) expect(await load(file)).toBe('loaded');

    // Reports do arrive from a worker, and this is the only one.
    await page.workers()[0].evaluate(() => fetch('data:,').catch(() => {}));
    await expect.poll(() => host.violations.map((report) => report['blocked-uri'])).toEqual(['data']);
  });

  test('that forbids WebAssembly is reported once without that option, and the game runs', async ({ page, host }) => {
    host.policyFor = () => strict;
    const { game } = await openGuest(page, host.origin);
    await page.getByRole('button').click();
    await expect.poll(() => game.read('coinsInWorld')).toBe(1);
    await expect.poll(() => host.violations.map((report) => report['blocked-uri'])).toEqual(['wasm-eval']);
  });

  test("that requires Trusted Types is met by the page's default policy", async ({ page, host }) => {
    host.policyFor = () => `${strict}; require-trusted-types-for 'script'`;
    await page.addInitScript(() => {
      window.trustedTypes.createPolicy('default', { createScriptURL: String, createHTML: String });
    });
    await openGuest(page, host.origin);
    await page.getByRole('button').click();
    await expect(page.getByRole('button')).toHaveText('1 coins');
  });

  test("that forbids a decoder fails the load with the fix, which the render worker's script alone needs", async ({
    page,
    host,
  }) => {
    async function loadUnder(policy: string) {
      Object.assign(host, { files, policyFor: (path) => (path.includes('default.worker') ? policy : strict) });
      const { load } = await openGuest(page, host.origin);
      return [await load('/meshopt.glb'), await load('/draco.glb'), await load('/basis.ktx2')];
    }
    const needs = (what: string) => expect.stringMatching(new RegExp(`^ASSET_FAILED .*Could not load http.*${what}`));
    const withWasm = strict.replace("script-src 'self'", "$& 'wasm-unsafe-eval'");
    const withBlobs = withWasm.replace("worker-src 'self'", '$& blob:');
    const [wasm, blobs, evaluation] = ["'wasm-unsafe-eval'", 'worker-src blob:', "'unsafe-eval'"].map(needs);

    expect(await loadUnder(strict)).toEqual([wasm, blobs, blobs]);
    expect(await loadUnder(withBlobs)).toEqual(['loaded', 'loaded', evaluation]);
    expect(await loadUnder(withBlobs.replace('wasm-unsafe-eval', 'unsafe-eval'))).toEqual([
      'loaded',
      'loaded',
      'loaded',
    ]);
  });
});

test('a game runs with no headers in a sandboxed frame on another site, and sleeps when that is scrolled away', async ({
  page,
  origins,
  host,
}) => {
  const frame = `<iframe sandbox="allow-scripts allow-same-origin" src="${origins.plain}/fixtures/embedding/" style="border: 0">`;
  host.files.set('/', `<!doctype html><body style="margin: 0; height: 3000px">${frame}</iframe>`);
  const visits: string[] = [];
  page.on('framenavigated', (navigated) => visits.push(navigated.url()));
  await page.goto(host.origin.replace('127.0.0.1', 'localhost'));
  const [, guest] = page.frames();
  await guest.evaluate(() => mount('a').then(() => {}));
  const game = locateEngine(guest);
  expect(await game.evaluate((engine) => engine.transport)).toBe('transfer');
  await game.ready();
  await expect.poll(async () => colorAt(await screenshotPixels(page), 40, 33)).toEqual([255, 0, 0]);

  await guest.locator('canvas').click({ position: { x: 40, y: 50 } });
  await page.keyboard.press('Space');
  await expect.poll(() => game.read('jumps')).toBe(1);

  await page.evaluate(() => scrollTo(0, 1000));
  const ticksInAWhile = () =>
    game.evaluate(async (engine) => {
      const before = await engine.stats();
      await engine.transitions.start({ type: 'fade', duration: 0.2 });
      return (await engine.stats()).ticks - before.ticks;
    });
  await expect.poll(ticksInAWhile).toBe(0);
  expect(visits).toHaveLength(2);
});

// The test pages are production builds, in which StrictMode does nothing.
test(
  "under StrictMode in React's development build, each mount starts one pair of workers",
  unseenRelease,
  async ({ page }) => {
    const site = createSiteFolder();
    const development = { define: { 'process.env.NODE_ENV': '"development"' } };
    await buildSite(join(import.meta.dirname, 'fixtures'), site, ['react'], development);
    await page.route('/dev/**', (route) =>
      route.fulfill({ path: join(site, new URL(route.request().url()).pathname.slice('/dev'.length)) }),
    );
    const isDevelopment = page.waitForEvent('console', (message) => message.text().includes('React DevTools'));
    await page.goto('/dev/react/index.html');
    await isDevelopment;

    const made = await page.evaluateHandle(() => {
      const workers: Worker[] = [];
      window.Worker = new Proxy(Worker, {
        construct: (target, args) => workers[workers.push(Reflect.construct(target, args)) - 1],
      });
      return workers;
    });
    await page.evaluate(async () => {
      window.show(true);
      while (!document.querySelector('canvas')) await new Promise((resolve) => setTimeout(resolve));
      window.show(false);
      window.show(true);
    });
    await expect(page.getByRole('button')).toHaveText('0 crates');
    await expect(page.locator('canvas')).toHaveCount(1);
    await expect(page.locator('b')).toHaveText('Hello, Ada');
    await expect.poll(() => page.workers().length).toBe(2);
    expect(await made.evaluate((workers) => workers.length)).toBe(4);
  },
);

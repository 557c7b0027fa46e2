import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/run.js';
import { triptych } from '../tooling/test-support/run-triptych.ts';
import { expect, locateEngine, test, unseenRelease } from './support/index.ts';
import { buildSite, createSiteFolder, serve } from './support/site.ts';

/** Text from each thread's instrumentation. */
const instrumentation = ['console.timeStamp', 'saveTriptychTrace', 'refresh UI', 'engine.capture', 'upload buffer'];

const spanNames = {
  main: ['load scene', 'setup timed/yard', 'build timed/yard', 'warm up timed/yard', 'swap scene', 'action ping'],
  sim: ['spawn timed/yard', 'tick', 'sway', 'engine.triggers', 'engine.capture', 'engine.publish', 'action pong'],
  render: ['compile shaders', 'frame', 'read frame', 'upload buffer', 'turn', 'create haze', 'haze', 'draw'],
};

let site;
let server;
let url;

function readTrace(path) {
  const { traceEvents } = JSON.parse(readFileSync(path, 'utf8'));
  const threads = traceEvents.filter(({ name }) => name === 'thread_name');
  return Object.fromEntries(
    threads.map(({ tid, args }) => [args.name, traceEvents.filter((event) => event.tid === tid && event.ph !== 'M')]),
  );
}

function expectAllSpans(threads) {
  for (const [thread, names] of Object.entries(spanNames)) {
    expect([...new Set(threads[thread].map(({ name }) => name))], thread).toEqual(expect.arrayContaining(names));
  }
}

function profile(page, budget, ...args) {
  const path = join(site, 'budget.json');
  writeFileSync(path, JSON.stringify(budget ?? { tick: { mean: 1e6 } }));
  const quick = ['--duration', '0.1', '--warm-up', '0', '--size', '96x96', '--top', '99', '--timeout', '90'];
  return triptych('profile', page, ...quick, '--out', join(site, 'out/trace.json'), '--budget', path, ...args);
}

test.describe('a profiling build', unseenRelease, () => {
  test.beforeAll(async () => {
    site = createSiteFolder();
    await buildSite(join(root, 'e2e/fixtures'), site, ['profiling'], { mode: 'profile' });
    writeFileSync(join(site, 'empty.html'), '<!doctype html><body>');
    server = await serve(site, true);
    url = `${server.origin}/profiling/`;
  });
  test.afterAll(() => server.close());

  test('keeps the names of functions on all three threads, and maps them to their source', () => {
    const scripts = readdirSync(join(site, 'assets')).filter((name) => name.endsWith('.js'));
    const read = (name) => readFileSync(join(site, 'assets', name), 'utf8');
    for (const [game, engine, file] of [
      ['prepareYard', 'createParts', 'main.ts'],
      ['swayCrates', 'createSimApi', 'sim.worker.ts'],
      ['turnScene', 'createCompositor', 'render.worker.ts'],
    ]) {
      const script = scripts.find((name) => read(name).includes(`function ${game}(`));
      expect(script, game).toBeDefined();
      expect(JSON.parse(read(`${script}.map`)).sources).toContainEqual(expect.stringContaining(`profiling/${file}`));
      expect(
        scripts.some((name) => read(name).includes(`function ${engine}(`)),
        engine,
      ).toBe(true);
    }
    const code = scripts.map(read).join();
    expect(instrumentation.filter((text) => !code.includes(text))).toEqual([]);
  });

  test('has instrumentation that an ordinary build lacks', async ({ page }) => {
    const urls = [];
    page.context().on('request', (request) => urls.push(request.url()));
    await page.goto('/fixtures/profiling/');
    await locateEngine(page).step();
    const code = (await Promise.all(urls.map(async (one) => (await fetch(one)).text()))).join();

    for (const fromEachThread of ['The yard is shut', 'engine.triggers', 'backgroundRotation']) {
      expect(code.includes(fromEachThread), fromEachThread).toBe(true);
    }
    expect([...instrumentation, 'swayCrates'].filter((text) => code.includes(text))).toEqual([]);
  });

  test("shows in Chrome's own trace, and saves one from the console", async ({ page, browser }) => {
    await browser.startTracing(page, { categories: ['devtools.timeline'] });
    await page.goto(url);
    await locateEngine(page).step(2);
    await locateEngine(page).evaluate((engine) => engine.dispatch('ping'));
    const [download] = await Promise.all([page.waitForEvent('download'), page.evaluate('saveTriptychTrace()')]);
    const { traceEvents } = JSON.parse(String(await browser.stopTracing()));

    const bars = traceEvents.map(({ args }) => args?.data).filter((data) => data?.trackGroup === 'Triptych');
    const track = (thread) => bars.filter((bar) => bar.track.startsWith(thread) && bar.end >= bar.start);
    expectAllSpans({ main: track('main'), sim: track('sim'), render: track('render') });
    expectAllSpans(readTrace(await download.path()));
  });

  test('is traced by `triptych profile` on one clock, and passes a huge budget', async () => {
    const result = await profile(url, { frame: { mean: 1e6 }, systems: { '*': { p95: 1e6 } } }, '--duration', '0.6');
    expect(result).toMatchObject({ status: 0, error: '', out: expect.stringContaining('Within the budget') });
    expect(result.out).toMatch(/^sway +\d+ +[\d.]+ +[\d.]+ +[\d.]+%$/m);

    const threads = readTrace(join(site, 'out/trace.json'));
    expectAllSpans(threads);
    // Each of these causes the next, on another thread.
    const first = (thread, name) => threads[thread].find((event) => event.name === name).ts;
    const chain = [
      first('main', 'setup timed/yard'),
      first('sim', 'spawn timed/yard'),
      first('render', 'compile shaders'),
      first('main', 'swap scene'),
      first('sim', 'tick'),
    ];
    expect(chain).toEqual(chain.toSorted((a, b) => a - b));
  });

  test('fails a budget of 0', async () => {
    const { status, error } = await profile(url, { systems: { sway: { mean: 0 } } });
    expect([status, error]).toEqual([1, expect.stringMatching(/Over the budget.*\n  System "sway": mean is/)]);
  });

  test('says what is wrong when it cannot be measured', async ({ origins }) => {
    const closed = await serve(site, false);
    await closed.close();
    for (const [message, page, budget, ...args] of [
      [/names a System "swya".*sway/, url, { systems: { swya: { mean: 1 } } }],
      [/did not start.*The yard is shut/, `${url}?broken`],
      [/not a profiling build.*--mode profile/, `${origins.isolated}/fixtures/profiling/`],
      [/made no engine in 0.1 s/, `${server.origin}/empty.html`, undefined, '--timeout', '0.1'],
      [/status 404/, `${url}gone/`],
      [/Could not open.*CONNECTION_REFUSED/, closed.origin],
    ]) {
      expect(await profile(page, budget, ...args)).toMatchObject({ status: 1, error: expect.stringMatching(message) });
    }
  });
});

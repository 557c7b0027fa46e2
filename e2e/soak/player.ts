import type { Page, Worker } from '@playwright/test';
import { dropDraws } from '../support/drop-draws.ts';
import { expect, locateEngine, test } from '../support/index.ts';
import { planTour, type Input, type Turn } from './plan.ts';
import type { Site } from './sites.ts';
import { installStagehand } from './stagehand.ts';

export const deathCry = 'The soak killed this worker';

/** Milliseconds. It is only there to end a hang, and to say in which turn. */
const turnTimeout = 180_000;
/** The engine replaces three render workers in a minute by itself, and after that waits for `restart`. */
const deaths = { limit: 3, window: 70_000 };

export const renderWorkerOf = (page: Page): Worker =>
  page.workers().findLast((worker) => /(render|default)\.worker/.test(worker.url()))!;

/** Opens a site, and plays turns on it. */
export async function openSite(page: Page, origin: string, site: Site) {
  const viewport = page.viewportSize()!;
  const game = locateEngine(page, { timeout: turnTimeout });
  const held = new Set<string>();
  const kills: number[] = [];
  const done = { inputs: 0, ticks: 0, resizes: 0, pauses: 0, snapshots: 0, restores: 0, restarts: 0, kills: 0 };

  dropDraws(page);
  await page.goto(origin + site.path);
  await site.prepare?.(page);
  await game.evaluate(installStagehand, site.scenes);

  async function give(input: Input): Promise<void> {
    if (input.type === 'button') return page.evaluate((which) => stagehand.press(which), input.which);
    if (input.type === 'key') {
      if (held.delete(input.key)) return page.keyboard.up(input.key);
      held.add(input.key);
      return page.keyboard.down(input.key);
    }
    const { width, height } = page.viewportSize()!;
    const [x, y] = [input.x * width, input.y * height];
    if (input.type === 'click') return page.mouse.click(x, y);
    await page.mouse.move(x, y);
    if (input.type === 'wheel') return page.mouse.wheel(0, (input.y - 0.5) * 400);
    await page.mouse.down();
    await page.mouse.move(width - x, height - y);
    await page.mouse.up();
  }

  /** Resolves to a function that gives the context back. */
  async function loseContext(): Promise<() => Promise<void>> {
    const found = await renderWorkerOf(page).evaluateHandle(() => {
      const { prototype } = WebGL2RenderingContext;
      const { isContextLost } = prototype;
      const loser = new Promise<WEBGL_lose_context>((resolve) => {
        prototype.isContextLost = function () {
          prototype.isContextLost = isContextLost;
          resolve(this.getExtension('WEBGL_lose_context')!);
          return this.isContextLost();
        };
      });
      return { loser };
    });
    const before = await page.evaluate(() => stagehand.counts);
    const heard = (name: keyof typeof before) =>
      page.waitForFunction(([key, was]) => stagehand.counts[key] > was, [name, before[name]] as const);
    await game.step();
    await found.evaluate(async ({ loser }) => (await loser).loseContext());
    await heard('contextLosses');
    return async () => {
      await found.evaluate(async ({ loser }) => (await loser).restoreContext());
      await heard('contextReturns');
      await found.dispose();
    };
  }

  /** Resolves to a function that waits until the next has taken over. */
  async function killRender(): Promise<() => Promise<void>> {
    const worker = renderWorkerOf(page);
    const reported = page.waitForEvent('console', (message) => message.text().includes('The render worker failed'));
    const closed = new Promise<void>((resolve) => worker.once('close', () => resolve()));
    await worker.evaluate((cry) => void setTimeout(() => reportError(new Error(cry))), deathCry);
    await reported;
    kills.push(Date.now());
    if (kills.filter((then) => Date.now() - then < deaths.window).length > deaths.limit) {
      await game.evaluate((engine) => engine.restart());
    }
    return () => closed;
  }

  async function take(turn: Turn): Promise<void> {
    if (turn.size) await page.setViewportSize(turn.size);
    const recover = turn.killRender ? await killRender() : turn.loseContext ? await loseContext() : undefined;
    await page.evaluate((it) => stagehand.swap(it), turn);
    await recover?.();
    for (const input of turn.inputs) await give(input);
    await game.step(turn.ticks);
    if (turn.snapshot) await page.evaluate(() => stagehand.snapshot());

    done.inputs += turn.inputs.length;
    done.ticks += turn.ticks;
    if (turn.size) done.resizes++;
    if (turn.pause) done.pauses++;
    if (turn.snapshot) done.snapshots++;
    if (turn.way === 'restore') done.restores++;
    if (turn.way === 'restart') done.restarts++;
    if (turn.killRender) done.kills++;
  }

  async function play(turns: Turn[], name: string): Promise<void> {
    for (const [at, turn] of turns.entries()) {
      const title = `${name}, turn ${at + 1} of ${turns.length}`;
      const started = Date.now();
      await test.step(`${title}: ${JSON.stringify(turn)}`, () => take(turn), { timeout: turnTimeout });
      if (process.env.SOAK_VERBOSE) console.log(origin, title, `${Date.now() - started} ms`, JSON.stringify(turn));
    }
  }

  return {
    game,
    play,
    tally: async () => ({ ...(await page.evaluate(() => stagehand.counts)), ...done }),
    /** Brings the page to the state in which everything is counted. */
    async goHome(): Promise<void> {
      for (const key of held) await give({ type: 'key', key });
      await page.setViewportSize(viewport);
      await play(planTour(site.scenes), 'the tour');
      await page.evaluate(() => stagehand.forget());
      expect(await game.evaluate((engine) => engine.scenes.stack)).toEqual([site.scenes[0].id]);
    },
  };
}

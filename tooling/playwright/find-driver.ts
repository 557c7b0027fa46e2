import { setTimeout } from 'node:timers/promises';
import type { Frame, JSHandle, Locator, Page } from '@playwright/test';
import { fail, TriptychError } from '../../shared/errors/triptych-error.ts';
import { agentKey, type Agent, type Driver, type Failure, type Outcome, type Question } from './agent.ts';

export type Scope = Page | Frame | Locator;

export type Found = { agent: Agent; driver: Driver };

/** Milliseconds between looks at a page that has no engine yet. */
const interval = 25;

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('value' in outcome) return outcome.value;
  const { code, message, thread, source, stack } = outcome.failure;
  throw new TriptychError(code, message, { thread, source, cause: stack });
}

/** Waits for the one engine in `scope` to have started, through any navigation meanwhile. */
export async function findDriver(scope: Scope, timeout: number): Promise<JSHandle<Found>> {
  const deadline = Date.now() + timeout;
  do {
    const look = await lookOnce(scope, Math.max(1, deadline - Date.now())).catch(unlessNavigated);
    if (look?.state === 'started') return look.handle as JSHandle<Found>;
    void look?.handle.dispose().catch(() => {});
    if (look?.state === 'unwatched') {
      fail(
        'BAD_ARGUMENT',
        "locateEngine needs a page of the `context` that `test` from 'triptych-engine/playwright' gives.",
      );
    }
    if (typeof look?.state === 'object') unwrap({ failure: look.state });
    await setTimeout(interval);
  } while (Date.now() < deadline);
  return fail('LIMIT_EXCEEDED', `No engine was made here in ${timeout} ms. Does the page call createEngine?`);
}

/**
 * Reads from an engine that is already up, in one trip to the page where a handle takes four. It gives nothing if
 * there is no such engine, or if the page navigates meanwhile.
 */
export async function readAtOnce(scope: Scope, question: Question): Promise<Outcome<unknown> | undefined> {
  if (!('goto' in scope)) return undefined;
  const reading = scope.evaluate(
    async ({ key, asked }) => {
      const agent = Reflect.get(globalThis, Symbol.for(key)) as Agent | undefined;
      const driver = await agent?.find(document);
      return driver && 'engine' in driver ? agent!.attempt(() => driver.read(asked)) : undefined;
    },
    { key: agentKey, asked: question },
  );
  return reading.catch(unlessNavigated);
}

async function lookOnce(scope: Scope, timeout: number) {
  const handle = await ('goto' in scope
    ? scope.evaluateHandle(look, agentKey)
    : scope.evaluateHandle(look, agentKey, { timeout }));
  const state = await handle.evaluate(({ agent, driver }) => {
    if (!agent) return location.href === 'about:blank' ? undefined : 'unwatched';
    return driver && 'engine' in driver ? 'started' : driver;
  });
  return { handle, state };
}

/** Runs in the page. A locator passes its element before the key. */
async function look(...args: unknown[]): Promise<{ agent?: Agent; driver?: Driver | Failure }> {
  const agent = Reflect.get(globalThis, Symbol.for(args.at(-1) as string)) as Agent | undefined;
  return { agent, driver: await agent?.find(args.length > 1 ? (args[0] as Node) : document) };
}

function unlessNavigated(thrown: unknown): undefined {
  if (thrown instanceof Error && /context was destroyed|Cannot find context/.test(thrown.message)) return undefined;
  throw thrown;
}

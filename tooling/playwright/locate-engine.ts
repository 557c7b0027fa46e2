import type { JSHandle } from '@playwright/test';
import type { Dispatchable, Engine, Readable } from '../../main-thread/api/engine.ts';
import type { ComponentType } from '../../shared/components/define-component.ts';
import type { EntityRef } from '../../shared/components/entity-ref.ts';
import type { Schema, Values } from '../../shared/components/fields.ts';
import type { AnyContract, PayloadOf, ResultOf, ValueArgs } from '../../shared/contract.ts';
import { fail } from '../../shared/errors/triptych-error.ts';
import { warnOfOptions, type OptionNames } from '../../shared/warnings/options.ts';
import { warn } from '../../shared/warnings/warn.ts';
import type { Outcome, Question } from './agent.ts';
import { findDriver, readAtOnce, unwrap, type Found, type Scope } from './find-driver.ts';

/** An engine on a page. Like a `Locator`, it is looked for at each call, which waits until its first scene is up. */
export interface EngineLocator<C extends AnyContract = AnyContract> {
  /** Waits until the picture shows the game as it is now. It rejects with the error of an engine that failed to start. */
  ready(): Promise<void>;
  /**
   * Holds the clock and runs that many ticks, giving main one animation frame after each. A screenshot then shows the
   * last of them. While the game is paused they pass it by.
   */
  step(ticks?: number): Promise<void>;
  /**
   * Steps until `goal` gives something truthy, and gives that. It rejects after `maxTicks`: 3,600 by default. Only the
   * last tick is drawn, so a goal that takes a screenshot calls `ready` first. Each look is a trip to the page, so a
   * long wait is quicker with several `ticksPerLook`.
   */
  stepUntil<T>(goal: () => T | Promise<T>, maxTicks?: number, ticksPerLook?: number): Promise<T>;
  /** Lets the game tick by itself again. */
  releaseClock(): Promise<void>;
  dispatch<Name extends keyof Dispatchable<C> & string>(
    name: Name,
    ...payload: ValueArgs<PayloadOf<Dispatchable<C>[Name]>>
  ): Promise<ResultOf<Dispatchable<C>[Name]>>;
  read<Name extends keyof Readable<C> & string>(name: Name): Promise<Readable<C>[Name]>;
  /** A `published` component or the `Transform` of an entity, by its `Name` or ref; `undefined` if it has none. */
  get<S extends Schema>(entity: string | EntityRef, component: ComponentType<S>): Promise<Values<S> | undefined>;
  /** Where an entity is drawn, by its `Name` or ref, for `page.mouse`. Null if it is missing, hidden or out of view. */
  pointOf(entity: string | EntityRef): Promise<{ x: number; y: number } | null>;
  /** Clicks where an entity is drawn, after scrolling the picture into view. It rejects if `pointOf` would be null. */
  click(entity: string | EntityRef): Promise<void>;
  /** Moves the inputs that bind `pointer: 'delta'` by so many pixels right and up. It needs no lock, and has no edge. */
  movePointer(x: number, y: number): Promise<void>;
  /** Runs a function in the page, as `page.evaluate` does, with the engine. */
  evaluate<Result, Arg = undefined>(run: (engine: Engine<C>, arg: Arg) => Result, arg?: Arg): Promise<Awaited<Result>>;
}

/**
 * The engine in a page or a frame; of several, the one inside a locator's element. `timeout` is how many milliseconds
 * to wait for the page to make it: 30,000 by default.
 *
 * ```ts
 * await page.goto('/');
 * const game = locateEngine<Demo>(page);
 * await game.step(60);
 * expect(await game.read('coins')).toBe(1);
 * ```
 */
export function locateEngine<C extends AnyContract = AnyContract>(
  scope: Scope,
  options: { timeout?: number } = {},
): EngineLocator<C> {
  const { timeout = 30_000 } = options;
  warnOfOptions(warn, 'locateEngine', options, { timeout: true } satisfies OptionNames<typeof options>);
  if (typeof scope?.evaluateHandle !== 'function') {
    fail('BAD_ARGUMENT', "locateEngine takes a page, a frame or a locator, such as frameLocator(…).locator('body').");
  }
  const page = 'page' in scope ? scope.page() : scope;

  async function withDriver<T>(use: (found: JSHandle<Found>) => Promise<T>): Promise<T> {
    const found = await findDriver(scope, timeout);
    try {
      return await use(found);
    } finally {
      // A handle would keep a disposed engine alive.
      void found.dispose().catch(() => {});
    }
  }

  /** Calls a method of the driver or of its engine, and rejects with the engine's own coded error. */
  async function call<T>(
    found: JSHandle<Found>,
    on: 'driver' | 'engine',
    method: string,
    ...args: unknown[]
  ): Promise<T> {
    const outcome = await found.evaluate(
      ({ agent, driver }, sent) => {
        const target = sent.on === 'driver' ? driver : driver.engine;
        return agent.attempt(
          () => Reflect.apply(Reflect.get(target, sent.method) as Function, target, sent.args) as unknown,
        );
      },
      { on, method, args },
    );
    return unwrap(outcome as Outcome<T>);
  }

  async function read<T>(question: Question): Promise<T> {
    const outcome = await readAtOnce(scope, question);
    return outcome ? unwrap(outcome as Outcome<T>) : withDriver((found) => call(found, 'driver', 'read', question));
  }

  async function pointOf(found: JSHandle<Found>, entity: string | EntityRef) {
    const point = await call<{ x: number; y: number } | null>(found, 'driver', 'locate', entity);
    if (!point) return null;
    // A marker at that point is moved by the same CSS transforms as the picture.
    const marker = await found.evaluateHandle(({ driver: { picture } }, { x, y }) => {
      const element = picture.appendChild(picture.ownerDocument.createElement('div'));
      // It is placed by a transform, because layout rounds positions.
      const transform = `translate(${x * 100 - 50}%,${y * 100 - 50}%) scale(0.001)`;
      element.style.cssText = `all:initial;position:absolute;inset:0;transform:${transform};pointer-events:none`;
      return element;
    }, point);
    // Unlike the page's own measure, this one counts the frames round it.
    const box = await marker.boundingBox();
    await marker.evaluate((element) => element.remove());
    await marker.dispose();
    return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  const stepping = <T>(counts: number[], use: (found: JSHandle<Found>) => Promise<T>): Promise<T> =>
    withDriver(async (found) => {
      if (!counts.every((count) => Number.isInteger(count) && count >= 0)) {
        fail('BAD_ARGUMENT', 'A count of ticks must be a whole number from 0, and `ticksPerLook` at least 1.');
      }
      try {
        return await use(found);
      } finally {
        await call(found, 'driver', 'whenShown');
      }
    });

  return {
    ready: () => withDriver((found) => call(found, 'driver', 'whenShown')),
    step: (ticks = 1) => stepping([ticks], (found) => call(found, 'driver', 'step', ticks)),
    stepUntil: (goal, maxTicks = 3600, ticksPerLook = 1) =>
      stepping([maxTicks, ticksPerLook - 1], async (found) => {
        for (let tick = 0; tick <= maxTicks; tick += ticksPerLook) {
          await call(found, 'driver', 'step', Math.min(tick, ticksPerLook));
          const result = await goal();
          if (result) return result;
        }
        return fail('LIMIT_EXCEEDED', `What stepUntil waited for did not happen in ${maxTicks} ticks.`);
      }),
    releaseClock: () => withDriver((found) => call(found, 'driver', 'releaseClock')),
    dispatch: (name, ...payload) => withDriver((found) => call(found, 'engine', 'dispatch', name, ...payload)),
    read: (source) => read({ source }),
    get: (entity, { spec }) => read({ entity, spec }),
    pointOf: (entity) => withDriver((found) => pointOf(found, entity)),
    click: (entity) =>
      withDriver(async (found) => {
        await found.evaluate(({ driver }) => driver.picture.scrollIntoView({ block: 'nearest', behavior: 'instant' }));
        await call(found, 'driver', 'whenShown');
        const point = await pointOf(found, entity);
        if (!point)
          fail('BAD_ARGUMENT', `Cannot click entity ${JSON.stringify(entity)}: it is missing, hidden or out of view.`);
        await page.mouse.click(point.x, point.y);
      }),
    async movePointer(x, y) {
      if (![x, y].every(Number.isFinite))
        fail('BAD_ARGUMENT', '`movePointer` takes two numbers: pixels right, and up.');
      await withDriver((found) => call(found, 'driver', 'movePointer', x, y));
    },
    evaluate: (run, arg) =>
      withDriver(async (found) => {
        const engine = await found.evaluateHandle(({ driver }) => driver.engine);
        try {
          return (await engine.evaluate(run as never, arg)) as never;
        } finally {
          await engine.dispose().catch(() => {});
        }
      }),
  };
}

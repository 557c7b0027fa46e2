import type { Engine } from '../../main-thread/api/engine.ts';
import type { InputApi } from '../../main-thread/default-plugins/input/input.ts';
import type { OnFailedStart, Probe } from '../../main-thread/devtools/probe.ts';
import type { ComponentSpec } from '../../shared/components/define-component.ts';
import type { EntityRef } from '../../shared/components/entity-ref.ts';
import type { ErrorSource, Thread } from '../../shared/errors/triptych-error.ts';

/** An error as plain data. Playwright would pass on its message alone. */
export interface Failure {
  code: string;
  message: string;
  thread: Thread;
  source?: ErrorSource;
  stack?: string;
}

export type Outcome<T> = { value: T } | { failure: Failure };

/** A read source, or a component of an entity. */
export type Question = { source: string } | { entity: string | EntityRef; spec: ComponentSpec };

/** One engine, as a test drives it. */
export interface Driver {
  engine: Engine;
  /** The element that the canvas fills. The canvas itself is replaced along with the render worker. */
  picture: HTMLElement;
  releaseClock(): void;
  step(ticks: number): Promise<void>;
  whenShown(): Promise<void>;
  movePointer(x: number, y: number): void;
  read(question: Question): unknown;
  /** From (0, 0) at the top left of the picture to (1, 1), or null if it is not in it. */
  locate(entity: string | EntityRef): Promise<{ x: number; y: number } | null>;
}

/** The page's half of the fixture. */
export interface Agent {
  /** The engine in an element, once it has started. */
  find(scope: Node): Promise<Driver | Failure | undefined>;
  attempt<T>(action: () => T): Promise<Outcome<Awaited<T>>>;
  /** Resolves once every error that the workers have raised so far has reached the test. */
  flush(): Promise<unknown>;
}

export interface AgentOptions {
  /** The names of the three symbols, and of the function that takes errors to the test. */
  probeKey: string;
  failedStartKey: string;
  agentKey: string;
  reportKey: string;
  holdClock: boolean;
}

export const agentKey = 'triptych.playwright';

/** Runs in every frame before its scripts do. Playwright sends its text, so it can use nothing from outside itself. */
export function installAgent(options: AgentOptions): void {
  const engines = new Set<{ probe: Probe; driver: Driver }>();
  const failedStarts = new WeakMap<Node, Failure>();
  const reports = new Set<Promise<unknown>>();

  function describe(thrown: unknown): Failure {
    const error: Partial<Failure> = thrown instanceof Error ? thrown : { message: String(thrown) };
    const { code, message = '', thread = 'main', source, stack } = error;
    return { code: typeof code === 'string' ? code : 'CALLBACK_FAILED', message, thread, source, stack };
  }

  function report(thrown: unknown): void {
    const send = Reflect.get(globalThis, options.reportKey) as (failure: Failure) => Promise<void>;
    const sent: Promise<unknown> = send(describe(thrown)).then(() => reports.delete(sent));
    reports.add(sent);
  }

  /** A node and all that hold it, also across shadow roots. */
  function lineOf(node: Node | null): Node[] {
    return node ? [node, ...lineOf(node instanceof ShadowRoot ? node.host : node.parentNode)] : [];
  }

  function drive({ engine, parts, root }: Probe): Driver {
    const { play, frames, sim, worlds, platform } = parts;
    const picture = root.querySelector('canvas')!.parentElement!;
    const redraw = (): Promise<number> => sim.request({ type: 'redraw' });
    const nextFrame = (): Promise<void> => new Promise((resolve) => frames.once(resolve));
    const refOf = (target: string | EntityRef) => (typeof target === 'string' ? engine.world.find(target) : target);
    const canTick = (): boolean => play.state === 'playing' && (!!engine.scenes.current || engine.scenes.isLoading);
    let release = options.holdClock ? play.holdClock() : undefined;

    async function holdClock(): Promise<void> {
      if (release) return;
      release = play.holdClock();
      await redraw();
    }

    return {
      engine,
      picture,
      releaseClock() {
        release?.();
        release = undefined;
      },
      async step(ticks) {
        // In software, a picture can cost as much as hundreds of ticks.
        platform.render.tell((api) => api.pauseDrawing());
        await holdClock();
        // A store that the test has just changed reaches the world before the first tick.
        frames.runNow();
        for (let tick = 0; tick < ticks; tick++) {
          // A world that waits for main, or is being swapped, takes no tick, and that must not count as one.
          for (let tries = 0; canTick() && !(await play.step()); tries++) {
            if (tries > 0) await nextFrame();
          }
          frames.runNow();
        }
      },
      async whenShown() {
        // A sim that has failed still leaves its last frame to be drawn.
        const frame = await redraw().catch(() => 0);
        await platform.render.call((api) => api.whenDrawn(frame));
        frames.runNow();
      },
      movePointer: (x, y) => engine.use<InputApi>({ name: 'engine.input' }).port.move(x, y),
      read(question) {
        if ('source' in question) return engine.read(question.source);
        const entity = refOf(question.entity);
        return entity && worlds.current?.reader.get(entity, question.spec);
      },
      async locate(target) {
        const trackerOf = await worlds.loadTracking();
        const world = worlds.current;
        const entity = refOf(target);
        if (!world || !entity) return null;
        const tracker = trackerOf(world);
        const tracked = tracker.track(entity);
        try {
          const point = { x: 0, y: 0, z: 0 };
          await redraw();
          while (tracked.locate(point) === 'pending' && worlds.current === world) await redraw();
          if (tracked.locate(point) !== 'shown') return null;
          if (!tracker.project(point, picture.clientWidth / picture.clientHeight)) return null;
          const { x, y } = point;
          return x >= 0 && x <= 1 && y >= 0 && y <= 1 ? { x, y } : null;
        } finally {
          tracked.release();
        }
      },
    };
  }

  function adopt(probe: Probe): void {
    const entry = { probe, driver: drive(probe) };
    for (const node of [document, ...lineOf(probe.root)]) failedStarts.delete(node);
    engines.add(entry);
    probe.signal.addEventListener('abort', () => engines.delete(entry));
    probe.observeErrors(report);
  }

  const onFailedStart: OnFailedStart = (thrown, given) => {
    const failure = describe(thrown);
    // The page changed its mind, as React does under StrictMode.
    if (given?.signal?.aborted || failure.code === 'ENGINE_DISPOSED') return;
    const holders = given?.container instanceof Node ? lineOf(given.container) : [];
    for (const node of [document, ...holders]) failedStarts.set(node, failure);
    report(thrown);
  };

  const agent: Agent = {
    async find(scope) {
      const found = [...engines].filter(({ probe }) => lineOf(probe.root).includes(scope));
      if (found.length === 0) return failedStarts.get(scope);
      if (found.length > 1) {
        const message = `There are ${found.length} engines here. Give locateEngine a locator for the container of one.`;
        return { code: 'BAD_ARGUMENT', message, thread: 'main' };
      }
      const [{ probe, driver }] = found;
      await probe.started.catch(() => {});
      return probe.signal.aborted ? agent.find(scope) : driver;
    },
    async attempt(action) {
      try {
        return { value: await action() };
      } catch (thrown) {
        return { failure: describe(thrown) };
      }
    },
    async flush() {
      const answers = [...engines].flatMap(({ probe: { parts } }) => [
        parts.sim.request({ type: 'redraw' }),
        parts.platform.render.call((api) => api.stats()),
      ]);
      await Promise.allSettled(answers);
      return Promise.all(reports);
    },
  };

  Object.defineProperty(globalThis, Symbol.for(options.agentKey), { value: agent });
  Reflect.set(globalThis, Symbol.for(options.failedStartKey), onFailedStart);
  // Another tool may have come first.
  const probeKey = Symbol.for(options.probeKey);
  const earlier = Reflect.get(globalThis, probeKey) as ((probe: Probe) => void) | undefined;
  Reflect.set(globalThis, probeKey, (probe: Probe) => {
    earlier?.(probe);
    adopt(probe);
  });
}

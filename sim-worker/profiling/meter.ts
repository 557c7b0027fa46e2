import { createTimeline, type Category, type Spans } from '../../shared/profiling/timeline.ts';
import { realClock } from '../../shared/threads/clock.ts';
import type { Cost } from '../../shared/threads/sim-protocol.ts';
import type { Registry } from '../manifest/registry.ts';
import type { LiveWorld } from '../sim/live-world.ts';
import type { Publisher } from '../sim/publisher.ts';

type Work<A, B> = (a: A, b: B) => void;

/** Knows where the sim's time goes: as running totals in development, and also as a timeline in a profiling build. */
export interface Meter {
  /** Starts to time a new world. */
  watch(live: LiveWorld): void;
  costs(): Cost[];
  takeSpans(): Spans | undefined;
}

/** Starts to time every System, and publishing. Systems of one name in different games count as one. */
export function meterSim(registry: Registry, publisher: Publisher): Meter {
  const totals = new Map<string, Cost>();
  const timeline = import.meta.env?.MODE === 'profile' ? createTimeline('sim') : undefined;

  function counted<A = void, B = void>(category: Category, name: string, work: Work<A, B>): Work<A, B> {
    const label = { category, name };
    const total = totals.get(name) ?? { name, seconds: 0, calls: 0 };
    totals.set(name, total);
    // The arguments are spelt out, as a rest parameter would be a new array on each call.
    return (a, b) => {
      const start = realClock.now();
      work(a, b);
      const end = realClock.now();
      total.seconds += (end - start) / 1000;
      total.calls++;
      timeline?.record(label, start, end);
    };
  }

  for (const system of registry.systems) system.run = counted('system', system.name, system.run);
  publisher.publish = counted('publish', 'engine.publish', publisher.publish);
  return {
    watch(live) {
      live.captureTick = counted('publish', 'engine.capture', live.captureTick);
      if (!timeline) return;
      const { plan, origin } = live;
      timeline.time(live, 'tick', 'tick', 'tick');
      plan.spawn &&= timeline.timed('scene', `spawn ${origin.scene}`, plan.spawn);
      for (const [name, action] of plan.actions) timeline.time(action, 'handler', 'action', `action ${name}`);
    },
    costs: () => Array.from(totals.values(), (total) => ({ ...total })),
    takeSpans: () => timeline?.take(),
  };
}

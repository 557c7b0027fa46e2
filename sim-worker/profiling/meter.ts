import { realClock } from '../../shared/threads/clock.ts';
import type { Cost } from '../../shared/threads/sim-protocol.ts';
import type { Registry } from '../manifest/registry.ts';
import type { LiveWorld } from '../sim/live-world.ts';
import type { Publisher } from '../sim/publisher.ts';

type Work<A, B> = (a: A, b: B) => void;

/** Keeps running totals of where the sim's time goes. Only development and profiling builds have one. */
export interface Meter {
  /** Starts to count a new world's share of publishing. */
  watch(live: LiveWorld): void;
  costs(): Cost[];
}

/** Starts to count every System, and publishing. Systems of one name in different games count as one. */
export function meterSim(registry: Registry, publisher: Publisher): Meter {
  const totals = new Map<string, Cost>();

  function timed<A = void, B = void>(name: string, work: Work<A, B>): Work<A, B> {
    const total = totals.get(name) ?? { name, seconds: 0, calls: 0 };
    totals.set(name, total);
    // The arguments are spelt out, as a rest parameter would be a new array on each call.
    return (a, b) => {
      const start = realClock.now();
      work(a, b);
      total.seconds += (realClock.now() - start) / 1000;
      total.calls++;
    };
  }

  for (const system of registry.systems) system.run = timed(system.name, system.run);
  publisher.publish = timed('engine.publish', publisher.publish);
  return {
    watch(live) {
      live.captureTick = timed('engine.capture', live.captureTick);
    },
    costs: () => Array.from(totals.values(), (total) => ({ ...total })),
  };
}

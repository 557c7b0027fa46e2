import type { Clock } from '../../shared/threads/clock.ts';
import type { SimApi } from '../../shared/threads/sim-protocol.ts';
import type { Sim } from '../manifest/define-sim.ts';
import { createRegistry } from '../manifest/registry.ts';
import type { World } from '../world/world.ts';
import { runSim } from './run-sim.ts';

/** The whole sim, with no worker around it, so that a test can run it beside main on a clock of its own. */
export function createSimApi(
  sims: readonly Sim[],
  clock: Clock,
): SimApi & { worldOf: (id: number) => World | undefined } {
  let sim: ReturnType<typeof runSim>;
  return {
    start(options) {
      const registry = createRegistry(sims);
      sim = runSim(registry, clock, options);
      return { scenes: registry.scenes, systems: registry.systems.map(({ name }) => name), running: sim.running };
    },
    post: (commands) => sim.post(commands),
    // Main sends this without waiting for `start`. If that failed, its error is the one to hear.
    drawTo: (port) => sim?.drawTo(port),
    takeOver: (totals, handover) => sim.takeOver(totals, handover),
    worldOf: (id) => sim.worldOf(id),
  };
}

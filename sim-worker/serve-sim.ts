import { realClock } from '../shared/threads/clock.ts';
import { serve } from '../shared/threads/serve.ts';
import type { Sim } from './manifest/define-sim.ts';
import { createSimApi } from './sim/create-sim-api.ts';
import { warnOfUnrepeatable } from './warn-of-unrepeatable.ts';

/** Makes this worker the sim of the engine that started it. Call it once, in the worker's entry file. */
export function serveSim(sims: readonly Sim[]): void {
  const api = createSimApi(sims, realClock);
  serve('sim', import.meta.env?.DEV ? warnOfUnrepeatable(api) : api);
}

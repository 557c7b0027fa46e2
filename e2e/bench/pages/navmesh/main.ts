import { wrap } from 'comlink';
import { createEngine, defineGame } from 'triptych-engine';
import { bakeNavMesh } from 'triptych-engine/navmesh/baker';
import { trianglesOf } from '../../../../tooling/test-support/block-levels.ts';
import { inTurn, offer, wait } from '../../harness/turns.ts';
import { tickRate } from '../../workload.ts';
import { level, startingSpots, ticks, type Spot, type Start } from './scene.ts';
import type { Siege } from './sim.worker.ts';

const mesh = bakeNavMesh(trianglesOf(level));
const spots = startingSpots(new URLSearchParams(location.search).get('start') as Start);

const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [defineGame<Siege>({ id: 'siege', scenes: [{ id: 'siege/field', capacity: 4096 }] })],
  tickRate,
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
});
const detour = wrap<(mesh: Uint8Array, spots: Spot[]) => Spot[]>(
  new Worker(new URL('../../peers/navmesh/detour.worker.ts', import.meta.url), { type: 'module' }),
);
let detourSpots: Spot[] = [];

async function walk(): Promise<void> {
  await engine.scenes.load('siege/field', { params: { mesh, spots } });
  engine.play();
  do await wait(0.05);
  while (engine.read('tick') < ticks.untimed + ticks.timed);
  engine.pause();
}

export const bench = offer({
  sides: {
    engine: () => inTurn(walk),
    detour: () => inTurn(async () => (detourSpots = await detour(mesh, spots))),
  },
  outcome: async () => ({ start: spots, engine: await engine.dispatch('siege.spots'), detour: detourSpots }),
});

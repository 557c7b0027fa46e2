import { wrap } from 'comlink';
import { createEngine, defineGame } from 'triptych-engine';
import { offer, takeTurn } from '../../harness/turns.ts';
import type { ChainsPeer } from '../../peers/chains.worker.ts';
import { chains, tickRate } from '../../workload.ts';
import type { Chains } from './sim.worker.ts';

const capacity = chains.links + 1;
const scenes = [
  { id: 'chains/turning', capacity },
  { id: 'chains/still', capacity },
] as const;
const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [defineGame<Chains>({ id: 'chains', scenes })],
  initialScene: location.search === '?still' ? 'chains/still' : 'chains/turning',
  tickRate,
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
});
engine.pause();
const peer = wrap<ChainsPeer>(new Worker(new URL('../../peers/chains.worker.ts', import.meta.url), { type: 'module' }));
const length = { leadIn: 0.1, seconds: 0.5 };

export const bench = offer({
  sides: {
    engine: () => takeTurn({ start: engine.play, stop: engine.pause }, length),
    three: () => takeTurn(peer, length),
  },
  stats: () => engine.stats(),
  async outcome() {
    const { tick, positions } = await engine.dispatch('chains.positions');
    const expected = await peer.positionsAt(tick);
    const worst = expected.reduce((most, value, at) => Math.max(most, Math.abs(value - positions[at])), 0);
    return { tick, compared: expected.length / 3, worst };
  },
});

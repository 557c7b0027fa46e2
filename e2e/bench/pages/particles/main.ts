import { createEngine, defineGame, type EngineStats } from 'triptych-engine';
import { offer, takeTurn } from '../../harness/turns.ts';
import type { Fountains, Load } from './sim.worker.ts';

const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [defineGame<Fountains>({ id: 'fountains', scenes: [{ id: 'fountains/field' }] })],
  antialias: false,
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
  render: () => new ComlinkWorker(new URL('./render.worker.ts', import.meta.url), { type: 'module' }),
});

/** What each side drew last. */
const drawn: Record<string, EngineStats> = {};

function side(name: string, params: Load, leadIn: number) {
  async function start() {
    await engine.scenes.load('fountains/field', { params });
    engine.play();
  }
  async function stop() {
    drawn[name] = await engine.stats();
    engine.pause();
  }
  return () => takeTurn({ start, stop }, { leadIn, seconds: 0.8 });
}

export const bench = offer({
  sides: {
    few: side('few', { emitters: 100, rate: 1, bursts: 0 }, 0.3),
    many: side('many', { emitters: 100, rate: 100, bursts: 0 }, 0.3),
    blasts: side('blasts', { emitters: 20, rate: 4, bursts: 300 }, 1),
  },
  drawn,
});

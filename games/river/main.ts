import { createEngine } from 'triptych-engine';
import { Transform } from 'triptych-engine/shared';
import { game } from './setup.ts';

const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [game],
  initialScene: 'river/title',
  bindingsKey: 'triptych.bindings',
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
});

// For the browser's console and for tests.
Object.assign(window, { engine, Transform });

import { createEngine } from 'triptych-engine';
import { game } from './setup.ts';

await createEngine({
  container: document.querySelector('#game'),
  games: [game],
  initialScene: 'cove/level',
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
});

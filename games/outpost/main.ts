import { createEngine } from 'triptych-engine';
import { offerInspector } from '../common/inspect.ts';
import { game } from './setup.ts';

const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [game],
  initialScene: 'outpost/title',
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
  render: () => new ComlinkWorker(new URL('./render.worker.ts', import.meta.url), { type: 'module' }),
});
offerInspector(engine);

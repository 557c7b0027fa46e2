import { createEngine } from 'triptych-engine';
import { game as chess } from '../chess/setup.ts';
import { offerInspector } from '../common/inspect.ts';
import { game as outpost } from '../outpost/setup.ts';
import { game as playground } from '../playground/setup.ts';
import { game as river } from '../river/setup.ts';
import { game as spaceConsole } from '../space-console/setup.ts';
import { game as swarm } from '../swarm/setup.ts';
import { game as hub } from './setup.ts';

const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [hub, chess, outpost, playground, river, spaceConsole, swarm],
  initialScene: 'hub/home',
  syncUrl: true,
  bindingsKey: 'triptych.bindings',
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
  render: () => new ComlinkWorker(new URL('./render.worker.ts', import.meta.url), { type: 'module' }),
});
offerInspector(engine);

import { createEngine, defineGame } from 'triptych-engine';

// #region start
await createEngine({
  container: document.querySelector('#game'),
  games: [defineGame({ id: 'demo', scenes: [{ id: 'demo/level' }] })],
  initialScene: 'demo/level',
  sim: () => new Worker(new URL('./sim.worker.js', import.meta.url), { type: 'module' }),
});
// #endregion start

import { createEngine } from 'triptych-engine';
import { Transform } from 'triptych-engine/shared';
import { game } from './setup.ts';

// #region start
const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [game],
  initialScene: 'demo/title',
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
});
// #endregion start

// #region errors
engine.on('error', ({ code, thread, source, message }) => console.warn(code, thread, source?.name, message));
// #endregion errors

// #region load
await engine.navigation.loadScene('demo/level', { params: { buoys: 3 }, transition: { type: 'dissolve' } });
// #endregion load

// #region dispatch
const stopped = await engine.dispatch('demo.halt');
console.log(`Stopped ${stopped}; ${engine.read('drifting')} are left.`);
// #endregion dispatch

// #region handle
const boat = engine.world.find('boat');
if (boat) engine.world.set(boat, Transform, { y: engine.world.get(boat, Transform)!.y + 1 });
// #endregion handle

// #region cover
await engine.transitions.start({ type: 'wipe', direction: 'left', color: 0x102030 });
await engine.transitions.start({ type: 'wipe', direction: 'left', color: 0x102030, reverse: true });
// #endregion cover

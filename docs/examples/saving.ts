import { defineGame, type Engine } from 'triptych-engine';
import { defineSim } from 'triptych-engine/sim';
import { Drift, type Demo } from './contract.ts';
import { progress } from './progress.ts';

export async function tryAgain(engine: Engine<Demo>): Promise<void> {
  // #region snapshot
  const checkpoint = await engine.snapshot();
  // …and when the player has fallen in the river:
  await engine.restore(checkpoint, { transition: { type: 'fade' } });
  // #endregion snapshot

  // #region restart
  let triesLeft = 3; // The fault may come again from the same state.
  engine.on('error', ({ thread, code }) => {
    const isDown = thread === 'sim' && ['SYSTEM_FAILED', 'TRIGGER_FAILED', 'WORKER_STALLED'].includes(code);
    if (isDown && triesLeft-- > 0) void engine.restart(checkpoint);
  });
  // #endregion restart
}

export const game = defineGame<Demo>({
  id: 'demo',
  stores: { progress },
  // #region migrate-main
  saves: {
    version: 2,
    migrate(save) {
      if (save.version < 2) save.stores.progress.coins = Number(save.stores.progress.gold) * 10;
    },
  },
  // #endregion migrate-main
});

export const sim = defineSim<Demo>({
  id: 'demo',
  // #region migrate-sim
  migrateSave(world, saved) {
    if (saved.version >= 2) return;
    for (const e of saved.query('Current')) world.add(e, Drift({ speed: Number(saved.get(e, 'Current')?.knots) / 2 }));
  },
  // #endregion migrate-sim
});

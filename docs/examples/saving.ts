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

  // #region slots
  await engine.saves.save('autosave');
  const [newest] = await engine.saves.list();
  if (newest) await engine.saves.load(newest.name);
  // #endregion slots

  // #region restart
  engine.on('error', ({ thread, code }) => {
    if (thread === 'sim' && ['SYSTEM_FAILED', 'WORKER_STALLED'].includes(code)) void engine.restart(checkpoint);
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

export async function reportBug(engine: Engine<Demo>, playerPressesReport: () => Promise<void>): Promise<void> {
  // #region record
  const recording = engine.record();
  await playerPressesReport();
  const file = new Blob([await recording.stop()]);
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: 'bug.replay' }).click();
  // #endregion record

  // #region watch
  const { divergence } = await engine.replay(file, { speed: 2 });
  // #endregion watch
  console.log(divergence);
}

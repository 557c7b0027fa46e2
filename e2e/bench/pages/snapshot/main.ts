import { mark, offer, takeTurn, turnMarks, wait } from '../../harness/turns.ts';
import { startMovers } from '../start-movers.ts';

const engine = await startMovers(
  () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
);
engine.pause();

export const bench = offer({
  sides: {
    ticks: () => takeTurn({ start: engine.play, stop: engine.pause }, { leadIn: 0.1, seconds: 0.5 }),
    async snapshots() {
      engine.play();
      mark(turnMarks.begin);
      for (let count = 0; count < 4; count++) {
        await wait(0.1);
        mark('call begins');
        await engine.snapshot();
        mark('call ends');
      }
      // The sim may still be on its way to its last mark.
      await engine.dispatch('movers.sums');
      mark(turnMarks.end);
      engine.pause();
    },
  },
  /** Takes a snapshot, plays on, and restores it. */
  async roundTrip() {
    const sums = () => engine.dispatch('movers.sums');
    const [saved, bytes] = await Promise.all([sums(), engine.snapshot()]);
    await takeTurn({ start: engine.play, stop: engine.pause }, { leadIn: 0, seconds: 0.5 });
    const later = await sums();
    await engine.restore(bytes);
    const again = await engine.snapshot();
    const sameBytes = again.length === bytes.length && again.every((byte, at) => byte === bytes[at]);
    return { saved, later, restored: await sums(), sameBytes, size: bytes.length, moving: engine.read('moving') };
  },
});

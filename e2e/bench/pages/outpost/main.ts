import { createEngine, type Engine } from 'triptych-engine';
import { probeOf } from '../../../../main-thread/devtools/probe.ts';
import { historyOf } from '../../../../main-thread/snapshots/rewind/history.ts';
import { game } from '../../../../games/outpost/setup.ts';
import { offer, takeTurn, wait } from '../../harness/turns.ts';

const engine: Engine = await createEngine({
  container: document.querySelector('#game'),
  games: [game],
  initialScene: 'outpost/siege',
  initialParams: { wave: 5 },
  stallTimeout: 120,
  simThreads: 1,
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
  render: () =>
    new ComlinkWorker(new URL('../../../../games/outpost/render.worker.ts', import.meta.url), { type: 'module' }),
});

export const bench = offer({
  sides: { siege: () => takeTurn({ start: engine.play, stop: engine.pause }, { leadIn: 0.2, seconds: 2 }) },
  /** Plays until so many seconds into the siege, and gives the most draw calls that a frame was seen to take. */
  async playUntil(seconds: number) {
    let drawCalls = 0;
    engine.play();
    while (engine.time.timeSinceSceneLoad < seconds) {
      await wait(0.1);
      drawCalls = Math.max(drawCalls, (await engine.stats()).drawCalls);
    }
    engine.pause();
    return drawCalls;
  },
  census: () => engine.dispatch('census') as Promise<{ enemies: number; awake: number }>,
  async history() {
    const { list, bytes } = historyOf(probeOf(engine)!.parts).moments;
    const [moments, start] = [list.length, performance.now()];
    const steps = 20;
    for (let step = 1; step <= steps; step++) await engine.rewind(step / 4);
    return { moments, bytes, rewindTime: (performance.now() - start) / steps };
  },
});

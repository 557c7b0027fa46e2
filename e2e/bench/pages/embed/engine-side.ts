import { createEngine } from 'triptych-engine';
import { maxCount } from '../../../../games/embed/game/contract.ts';
import type { GameName } from '../../../../games/embed/game/rules/games.ts';
import { game } from '../../../../games/embed/game/setup.ts';
import { wait } from '../../harness/turns.ts';

export async function openEngine(name: GameName) {
  const engine = await createEngine({
    container: document.querySelector('#game'),
    games: [game],
    initialScene: `beads/${name}`,
    initialParams: { count: maxCount },
    alpha: true,
    antialias: false,
    sim: () =>
      new ComlinkWorker(new URL('../../../../games/embed/game/sim.worker.ts', import.meta.url), { type: 'module' }),
    render: () => new ComlinkWorker(new URL('../render.worker.ts', import.meta.url), { type: 'module' }),
  });
  engine.pause();

  return {
    /** Plays for a while, and says how many new pictures that gave. */
    async play(seconds: number): Promise<number> {
      // Only for its own turn, or the other side would pay for it too.
      const unbind = engine.bind(document.querySelector('#game-score')!);
      const before = await engine.stats();
      engine.play();
      await wait(seconds);
      engine.pause();
      const after = await engine.stats();
      unbind();
      return Math.min(after.frames - before.frames, after.ticks - before.ticks);
    },
    /** Keeps the score on the page from now on. */
    showScore: () => void engine.bind(document.querySelector('#game-score')!),
    stats: async () => ({ ...(await engine.stats()), score: engine.read('score') }),
    dispose: engine.dispose,
  };
}

import type { Engine } from '../../main-thread/index.ts';
import type { Turn } from './plan.ts';
import type { SceneVisit } from './sites.ts';

interface Stagehand {
  counts: { swaps: number; contextLosses: number; contextReturns: number };
  swap(turn: Turn): Promise<void>;
  press(which: number): void;
  snapshot(): Promise<void>;
  forget(): void;
}

declare global {
  var stagehand: Stagehand;
}

/** The page's half of a turn. Playwright sends its text, so it can use nothing from outside itself. */
export function installStagehand(engine: Engine, scenes: SceneVisit[]): void {
  const counts = { swaps: 0, contextLosses: 0, contextReturns: 0 };
  let saved: Uint8Array | undefined;
  engine.scenes.on('worldSwap', () => counts.swaps++);
  engine.on('contextLost', () => counts.contextLosses++);
  engine.on('contextRestored', () => counts.contextReturns++);
  // A link would end the run.
  addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault());

  function go({ scene: { id, params }, way, transition: type }: Turn): Promise<unknown> {
    const transition = type && { type, duration: 0.05 };
    if (way === 'restart') return engine.restart(saved);
    if (way === 'restore' && saved) return engine.restore(saved, { transition });
    if (way === 'navigate') return engine.navigation.loadScene(id, { params, transition });
    if (way !== 'overtake') return engine.scenes.load(id, { params, transition });
    const loser = scenes.at(scenes.findIndex((scene) => scene.id === id) - 1)!;
    return Promise.all([
      engine.scenes.load(loser.id, { params: loser.params }),
      new Promise(requestAnimationFrame).then(() => engine.scenes.load(id, { params, transition })),
    ]);
  }

  globalThis.stagehand = {
    counts,
    async swap(turn) {
      if (turn.pause) engine.pause();
      // The last turn's input may have set off a load that overtakes this one.
      while ((await go(turn)) === false);
      engine.play();
      if (turn.action && engine.scenes.current === turn.scene.id) await engine.dispatch(...turn.action);
    },
    press(which) {
      // Swarm has one that blocks the page for two seconds.
      const all = document.querySelectorAll<HTMLElement>('button[data-action]:not([data-action="swarm.blockPage"])');
      const shown = [...all].filter((button) => button.checkVisibility());
      shown[Math.floor(which * shown.length)]?.click();
    },
    async snapshot() {
      saved = await engine.snapshot();
    },
    forget() {
      saved = undefined;
    },
  };
}

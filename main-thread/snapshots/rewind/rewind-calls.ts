import type { ManagerDef } from '../../api/managers.ts';
import type { Engine } from '../../api/engine.ts';
import type { EngineParts } from '../../create-parts.ts';
import { checkRange } from '../../support/check-options.ts';
import { lazy } from '../../support/lazy.ts';

export const rewindCode = lazy('rewind', () => import('./history.ts'));

export const createRewindCall =
  (parts: EngineParts): Engine['rewind'] =>
  async (seconds) =>
    (rewindCode.loaded ?? (await rewindCode.load())).historyOf(parts).rewind(seconds);

/** Starts the history once a scene asks for one, and offers it to UI. */
export function createRewindManager(parts: EngineParts): ManagerDef {
  parts.lifeCycle.on('ready', ({ def }) => {
    if (def.rewind) rewindCode.load().then((code) => code.historyOf(parts), parts.report);
  });
  let isHeld = false;
  let isRewinding = false;

  async function start(speed = 2): Promise<void> {
    checkRange('speed', speed, 0.1, 100);
    isHeld = true;
    const top = parts.lifeCycle.scenes.at(-1);
    // Under a replay or a new overlay the game is out of the player's hands, and must be found again as it was left.
    const goesOn = (): boolean => isHeld && !parts.replays.active && parts.lifeCycle.scenes.at(-1) === top;
    if (isRewinding || !goesOn()) return;
    isRewinding = true;
    try {
      await (rewindCode.loaded ?? (await rewindCode.load())).historyOf(parts).runBackward(speed, goesOn);
    } finally {
      isRewinding = false;
    }
  }

  return {
    name: 'engine.Rewind',
    scope: 'app',
    actions: {
      'engine.rewind': { whilePaused: true, handler: ({ engine, payload }) => engine.rewind(payload as number) },
      'engine.startRewind': { whilePaused: true, handler: ({ payload }) => start(payload as number | undefined) },
      'engine.stopRewind': { whilePaused: true, handler: () => void (isHeld = false) },
    },
    init({ registerReadSource }) {
      const none = { available: 0, secondsBack: 0 };
      registerReadSource('engine.rewind', () => rewindCode.loaded?.historyOf(parts).state ?? none);
      registerReadSource('engine.rewinding', () => isRewinding);
    },
  };
}

import type { ReplayResult } from '../../shared/snapshots/recorded.ts';
import type { Clock } from '../../shared/threads/clock.ts';
import { createTickLoop } from '../sim/tick-loop.ts';
import type { Player } from './player.ts';

/** A replay that is being shown in place of the game. */
export interface Screening {
  readonly player: Player;
  stop(): void;
}

interface ScreeningOptions {
  clock: Clock;
  /** Milliseconds from one tick to the next. */
  step: number;
  publish(): void;
  onEnd(outcome: { value: ReplayResult } | { thrown: unknown }): void;
}

export function startScreening(player: Player, { clock, step, publish, onEnd }: ScreeningOptions): Screening {
  function end(outcome: Parameters<typeof onEnd>[0]): void {
    loop.setRunning(false);
    onEnd(outcome);
  }

  const stop = (): void => end({ value: player.result });
  const loop = createTickLoop({
    clock,
    step,
    tick() {
      try {
        if (player.isOver) stop();
        else player.step();
      } catch (thrown) {
        end({ thrown });
      }
    },
    afterTicks() {
      player.simulation.schedule(clock.now(), step);
      publish();
    },
  });
  loop.setRunning(true);
  return { player, stop };
}

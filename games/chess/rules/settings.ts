import { TriptychError } from 'triptych-engine/shared';
import { levels } from '../opponent/levels.ts';
import type { GameOptions, Settings } from '../store.ts';

export function toSettings(options: GameOptions, last: Settings): Settings {
  const { opponent = last.opponent, side = last.side } = options;
  const minutes = Number(options.minutes ?? last.minutes);
  const opponents = ['friend', ...Object.keys(levels)];
  if (opponents.includes(opponent) && ['w', 'b'].includes(side) && minutes >= 0) return { opponent, side, minutes };
  throw new TriptychError(
    'BAD_ARGUMENT',
    `A new game takes an opponent (${opponents.join(', ')}), a side (w or b) and minutes (0 or more).`,
  );
}

import type { ReactElement } from 'react';
import type { GameName } from '../game/rules/games.ts';

export interface GameProps {
  name: GameName;
  /** Of beads. */
  count: number;
}

const labels: Record<GameName, string> = { tide: 'Rings', comet: 'Alight' };

export const Score = ({ name, value }: { name: GameName; value: number | undefined }): ReactElement => (
  <p className="score">
    {labels[name]} <b>{value}</b>
  </p>
);

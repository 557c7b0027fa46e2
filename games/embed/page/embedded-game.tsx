import { useState, type ReactElement } from 'react';
import { hooksFor, Triptych } from 'triptych-engine/react';
import type { Beads } from '../game/contract.ts';
import type { GameName } from '../game/rules/games.ts';
import { game } from '../game/setup.ts';
import { Score, type GameProps } from './score.tsx';

const { useReadSource } = hooksFor<Beads>();

const LiveScore = ({ name }: { name: GameName }): ReactElement => <Score name={name} value={useReadSource('score')} />;

// #region embed
export function EmbeddedGame({ name, count }: GameProps): ReactElement {
  const [notice, setNotice] = useState('Starting…');
  return (
    <Triptych
      className="picture"
      games={[game]}
      sim={() => new ComlinkWorker(new URL('../game/sim.worker.ts', import.meta.url), { type: 'module' })}
      initialScene={`beads/${name}`}
      initialParams={{ count }}
      alpha
      maxFrameRate={60}
      loadingComponent={false}
      fallback={<p className="notice">{notice}</p>}
      onError={(error) => {
        console.error(error);
        setNotice(error.message);
      }}
    >
      <LiveScore name={name} />
    </Triptych>
  );
}
// #endregion embed

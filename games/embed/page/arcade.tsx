import { useState, type ReactElement } from 'react';
import { maxCount } from '../game/contract.ts';
import { InlineGame } from '../inline/inline-game.tsx';
import { Choice } from './choice.tsx';
import { EmbeddedGame } from './embedded-game.tsx';
import { FrameChart } from './frame-chart.tsx';
import type { GameProps } from './score.tsx';

const runners = { workers: EmbeddedGame, main: InlineGame };
const counts = [500, 5000, maxCount];

const captions = {
  tide: { title: 'Tide', blurb: 'Reach the ring to send a wave across the pool.' },
  comet: { title: 'Comet', blurb: 'Brush the arms, and keep as many alight as you can.' },
};

function Cabinet({ runner, ...game }: GameProps & { runner: keyof typeof runners }): ReactElement {
  const [mounted, setMounted] = useState(true);
  const { title, blurb } = captions[game.name];
  const Game = runners[runner];
  return (
    <article className={`cabinet ${game.name}`} aria-label={title}>
      <div className="screen">
        {mounted ? <Game key={game.count} {...game} /> : <p className="notice">Unmounted</p>}
      </div>
      <header>
        <h3>{title}</h3>
        <button onClick={() => setMounted(!mounted)}>{mounted ? 'Unmount' : 'Mount'}</button>
      </header>
      <p>{blurb}</p>
    </article>
  );
}

/** The two games, the switch for where they run, and the chart of what that does to the page. */
export function Arcade(): ReactElement {
  const [runner, setRunner] = useState<keyof typeof runners>('workers');
  const [count, setCount] = useState(() => {
    const linked = Number(new URLSearchParams(location.search).get('count'));
    return counts.includes(linked) ? linked : 5000;
  });

  return (
    <section id="play">
      <h2>Two of its patterns are games</h2>
      <p className="lead">
        Click one and steer with the arrows. Then move them to the main thread, and watch the chart.
      </p>
      <div className="console">
        <div className="switches">
          <Choice
            legend="Run the games on"
            options={[
              ['workers', 'Triptych’s workers'],
              ['main', 'The main thread'],
            ]}
            value={runner}
            onChange={setRunner}
          />
          <Choice
            legend="Beads in each"
            options={counts.map((option) => [option, option.toLocaleString('en')])}
            value={count}
            onChange={setCount}
          />
        </div>
        <FrameChart />
      </div>
      <div className="cabinets">
        <Cabinet name="tide" count={count} runner={runner} />
        <Cabinet name="comet" count={count} runner={runner} />
      </div>
    </section>
  );
}

import { useEffect, useRef, useState, type ReactElement } from 'react';
import { rulesOf } from '../game/rules/games.ts';
import { Score, type GameProps } from '../page/score.tsx';
import { showScene } from '../page/show-scene.ts';
import { createMeshGame } from './mesh-game.ts';
import { listenForStick } from './stick.ts';

/** The same game as `EmbeddedGame`, with all of its work on the page's own thread. */
export function InlineGame({ name, count }: GameProps): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const [score, setScore] = useState(0);

  useEffect(() => {
    const unmounted = new AbortController();
    const game = createMeshGame(rulesOf[name], count);
    const readStick = listenForStick(box.current!, unmounted.signal);
    const hide = showScene(box.current!, game, (delta) => {
      game.step(readStick(), delta);
      setScore(game.round.score);
    });
    return () => {
      unmounted.abort();
      hide();
    };
  }, [name, count]);

  return (
    <>
      <div ref={box} className="picture" tabIndex={0} />
      <Score name={name} value={score} />
    </>
  );
}

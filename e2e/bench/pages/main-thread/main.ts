import { Transform } from 'triptych-engine/shared';
import { markFrames, offer, takeTurn } from '../../harness/turns.ts';
import { movers } from '../../workload.ts';
import { startMovers } from '../start-movers.ts';

// What a game's page does in a frame: it shows values from the sim, and follows an entity.
const engine = await startMovers();
const hud = document.querySelector('#hud')!;
engine.registerReadSource('leaderX', () => engine.world.get(engine.world.find('leader'), Transform)?.x.toFixed(2));
engine.bind(hud);
markFrames('main frame');

const shown = new Map<number, string>();

function side(count: number) {
  const start = () => engine.scenes.load('movers/field', { params: { count } });
  const stop = () => shown.set(count, hud.textContent);
  return () => takeTurn({ start, stop }, { leadIn: 0.3, seconds: 1 });
}

export const bench = offer({ sides: { few: side(1000), many: side(movers) }, shown: () => [...shown.values()] });

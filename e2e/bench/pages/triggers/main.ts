import { wrap } from 'comlink';
import { createEngine, defineGame } from 'triptych-engine';
import { inTurn, mark, offer, turnMarks } from '../../harness/turns.ts';
import type { TriggerPeers } from '../../peers/triggers.worker.ts';
import { createField, radius, smallCount, type Overlaps } from './field.ts';
import type { Field } from './sim.worker.ts';

async function start(count: number) {
  const engine = await createEngine({
    container: document.body.appendChild(Object.assign(document.createElement('div'), { style: 'height: 20px' })),
    games: [defineGame<Field>({ id: 'field', scenes: [{ id: 'field/ground', capacity: count * 2 }] })],
    initialScene: 'field/ground',
    initialParams: { count },
    sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
  });
  engine.pause();
  return engine;
}

const small = await start(smallCount);
const large = await start(smallCount * 10);
const peers = wrap<TriggerPeers>(
  new Worker(new URL('../../peers/triggers.worker.ts', import.meta.url), { type: 'module' }),
);

/** Turns are counted in ticks, so that a slow machine gives as many samples. */
const engineTurn = (engine: typeof small, ticks: number) => async () => {
  const last = engine.read('tick') + ticks;
  let stopWatching!: () => void;
  mark(turnMarks.begin);
  engine.play();
  await new Promise<void>((resolve) => (stopWatching = engine.watch('tick', (tick) => tick >= last && resolve())));
  stopWatching();
  engine.pause();
  await engine.dispatch('field.overlaps');
  mark(turnMarks.end);
};

function peerTurn(name: 'allPairs' | 'rapier', ticks: number) {
  let tick = 0;
  return () => inTurn(() => peers.run(name, tick + 1, (tick += ticks)));
}

/** The pairs that only one side found, but for those so near the boundary that rounding decides. */
function disagreements(a: Overlaps, b: Overlaps, tick: number): number[] {
  const field = createField(smallCount);
  const [x, z] = [new Float32Array(smallCount), new Float32Array(smallCount)];
  field.move(tick, x, z);
  return [...a, ...b].filter((pair) => {
    const [trigger, mover] = [Math.floor(pair / smallCount), pair % smallCount];
    const distance = Math.hypot(x[mover] - field.triggers.x[trigger], z[mover] - field.triggers.z[trigger]);
    return a.has(pair) !== b.has(pair) && Math.abs(distance - radius) > 1e-4;
  });
}

export const bench = offer({
  sides: {
    small: engineTurn(small, 60),
    large: engineTurn(large, 12),
    allPairs: peerTurn('allPairs', 1),
    rapier: peerTurn('rapier', 10),
  },
  async outcome() {
    const { tick, overlaps, actions } = await small.dispatch('field.overlaps');
    // A step of Rapier's finds the overlaps from before it moves its bodies.
    await peers.run('rapier', tick, tick);
    return {
      actionsPerTick: actions / tick,
      found: overlaps.size,
      foundInLarge: (await large.dispatch('field.overlaps')).overlaps.size,
      unlikeAllPairs: disagreements(overlaps, await peers.run('allPairs', tick, tick), tick),
      unlikeRapier: disagreements(overlaps, await peers.run('rapier', tick, tick), tick),
    };
  },
});

import { transfer, wrap } from 'comlink';
import { createEngine, defineGame } from 'triptych-engine';
import { inTurn, offer, takeTurn } from '../../harness/turns.ts';
import type { ThreePeer } from '../../peers/three.worker.ts';
import type { Cubes } from './sim.worker.ts';

async function openPeer(style: 'meshes' | 'instanced' | 'empty') {
  const peer = wrap<ThreePeer>(new Worker(new URL('../../peers/three.worker.ts', import.meta.url), { type: 'module' }));
  const canvas = document.querySelector<HTMLCanvasElement>(`#${style}`)!.transferControlToOffscreen();
  await peer.open(transfer(canvas, [canvas]), style);
  return peer;
}

const [meshes, instanced, empty] = [await openPeer('meshes'), await openPeer('instanced'), await openPeer('empty')];
const engine = await createEngine({
  container: document.querySelector('#game'),
  games: [defineGame<Cubes>({ id: 'cubes', scenes: [{ id: 'cubes/wall' }] })],
  initialScene: 'cubes/wall',
  antialias: false,
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
  render: () => new ComlinkWorker(new URL('../render.worker.ts', import.meta.url), { type: 'module' }),
});
engine.pause();
const length = { leadIn: 0.2, seconds: 0.8 };

export const bench = offer({
  sides: {
    engine: () => takeTurn({ start: engine.play, stop: engine.pause }, length),
    instanced: () => takeTurn(instanced, length),
    empty: () => takeTurn(empty, length),
    meshes: () => inTurn(() => meshes.play(6)),
  },
  /** Has the peers draw the moment at which the engine stands, or a later one, and counts each side's triangles. */
  async show(later: number) {
    const seconds = engine.read('seconds') + later;
    return [(await engine.stats()).triangles, await meshes.show(seconds), await instanced.show(seconds)];
  },
  stats: engine.stats,
});

import { createEngine, defineGame } from 'triptych-engine';
import { markKeys } from '../../harness/turns.ts';
import { slider } from '../../workload.ts';
import type { Slider } from './sim.worker.ts';

markKeys();

await createEngine({
  container: document.querySelector('#game'),
  games: [
    defineGame<Slider>({
      id: 'slider',
      scenes: [{ id: 'slider/track', defaultMode: 'sliding' }],
      modes: [{ id: 'sliding', inputMap: { go: { keyboard: slider.key } } }],
    }),
  ],
  initialScene: 'slider/track',
  antialias: false,
  sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
});

import { defineGame } from 'triptych-engine';
import { maxCount, type Beads } from './contract.ts';

const field = { defaultMode: 'steer', capacity: maxCount + 8 } as const;

export const game = defineGame<Beads>({
  id: 'beads',
  scenes: [
    { id: 'beads/tide', ...field },
    { id: 'beads/comet', ...field },
  ],
  modes: [
    {
      id: 'steer',
      inputMap: {
        move: [
          { keyboard: ['W', 'A', 'S', 'D'], touch: 'stick' },
          { keyboard: ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'] },
        ],
      },
    },
  ],
});

import type { ManagerDef } from 'triptych-engine';
import { melody, synth } from '../common/synth.ts';
import type { ChessContract } from './contract.ts';
import type { ChessStore } from './store.ts';

export const sounds = {
  knock: synth([
    { pitch: 190, length: 0.14, volume: 0.5 },
    { pitch: 900, length: 0.05, noise: 0.7 },
  ]),
  check: synth(melody([660, 880], 0.09, 0.6, 0.15)),
  over: synth(melody([392, 494, 587, 784], 0.13, 1.6, 0.15)),
};

/** Announces check and the end of the game. Pieces knock by themselves, as they land. */
export const createChimeManager = (store: ChessStore): ManagerDef<ChessContract> => ({
  name: 'ChimeManager',
  scenes: ['chess/board'],
  init({ engine, own }) {
    own(
      store.subscribe(({ outcome, check, lastMove }, before) => {
        if (outcome && !before.outcome) engine.audio.play('over');
        else if (check && lastMove !== before.lastMove) engine.audio.play('check');
      }),
    );
  },
});

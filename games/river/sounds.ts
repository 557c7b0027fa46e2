import type { ManagerDef } from 'triptych-engine';
import { melody, synth } from '../common/synth.ts';
import type { RiverContract } from './contract.ts';

const tune = [587, 440, 494, 659, 587, 740, 659, 494, 440, 370, 440, 587];
const bass = [147, 196, 165];

/** Every place has them all, so they are made once, and the music plays on from one to the next. */
export const sounds = {
  dusk: synth([...melody(tune, 0.75, 2.2, 0.07), ...melody(bass, 3, 5, 0.12)], 9),
  count: synth([{ pitch: 660, length: 0.35 }]),
  firefly: synth(melody([1319, 1760], 0.05, 0.35, 0.12)),
  lotus: synth(melody([587, 740, 880, 1175], 0.08, 1.1, 0.14)),
  bump: synth([
    { pitch: 95, length: 0.3, volume: 0.6 },
    { pitch: 700, length: 0.7, noise: 1 },
  ]),
  finish: synth(melody([587, 740, 880, 1175, 1480], 0.11, 1.6, 0.16)),
};

export const musicManager: ManagerDef<RiverContract> = {
  name: 'river.MusicManager',
  init: ({ engine }) => engine.audio.playMusic('dusk'),
};

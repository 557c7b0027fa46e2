export interface Note {
  /** In hertz. */
  pitch: number;
  /** Seconds from the start of the sound. */
  at?: number;
  /** Seconds until it has died away. */
  length: number;
  volume?: number;
  /** From 0 for a pure tone to 1 for a rush of noise around that pitch. */
  noise?: number;
}

/**
 * A sound asset made of struck notes, so that a game needs no files.
 *
 * @param loopLength For a loop: notes that ring past this many seconds go on at its start.
 */
export function synth(notes: readonly Note[], loopLength?: number): (sampleRate: number) => Float32Array {
  return (sampleRate) => {
    const seconds = loopLength ?? Math.max(...notes.map(({ at = 0, length }) => at + length));
    const samples = new Float32Array(Math.ceil(seconds * sampleRate));
    for (const { pitch, at = 0, length, volume = 0.3, noise = 0 } of notes) {
      const start = Math.round(at * sampleRate);
      const turn = (2 * Math.PI * pitch) / sampleRate;
      const fall = 0.001 ** (1 / (length * sampleRate));
      let level = volume;
      let rush = 0;
      for (let i = 0; i < length * sampleRate; i++, level *= fall) {
        if (noise > 0) rush += (Math.random() * 6 - 3 - rush) * Math.min(1, turn);
        const attack = Math.min(1, (i / sampleRate) * 500);
        samples[(start + i) % samples.length] += level * attack * ((1 - noise) * Math.sin(i * turn) + noise * rush);
      }
    }
    return samples;
  };
}

/** One bell-like note for each pitch, `gap` seconds apart. */
export const melody = (pitches: readonly number[], gap: number, length: number, volume?: number): Note[] =>
  pitches.map((pitch, index) => ({ pitch, at: index * gap, length, volume }));

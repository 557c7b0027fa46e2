import { between, chance, jitter, times } from '../../common/scripts/noise.ts';
import { sampleRate, tone, wav } from '../../common/scripts/wav.ts';

/** A signal. One with a filter in it must be asked for each sample once, in order. */
type Voice = (time: number) => number;

/** Rises at once at time 0, and dies away at `rate`. */
const struck = (time: number, rate: number): number =>
  time < 0 ? 0 : Math.min(1, time * 800) * Math.exp(-time * rate);

/** Rises over `rise` seconds, holds, and has faded by `length`. */
const held = (time: number, length: number, rise: number): number =>
  Math.max(0, Math.min(1, time / rise, ((length - time) / length) * 2.5)) ** 2;

/** The cycles so far of a pitch that slides from one value to another. */
const slide = (time: number, from: number, to: number, rate: number): number =>
  to * time + ((from - to) * (1 - Math.exp(-time * rate))) / rate;

/** Noise through a band-pass filter, about as loud at any pitch. A lower `width` rings more. */
function createNoise(width = 1): (pitch: number) => number {
  let [low, band] = [0, 0];
  return (pitch) => {
    const step = 2 * Math.sin((Math.PI * Math.min(pitch, 2800)) / sampleRate);
    low += step * band;
    band += step * (jitter(1) - low - width * band);
    return band * Math.sqrt(width / step);
  };
}

const sum = (values: number[]): number => values.reduce((all, value) => all + value, 0);

/** A block of wood or stone, hit at time 0. */
const clack = (time: number, pitch: number): number =>
  time > 0.4
    ? 0
    : sum([1, 1.58, 2.71, 4.2].map((mode) => (tone(pitch * mode * time) * struck(time, 22 * mode)) / mode));

/** A horn's note, which is brighter as it is louder. */
function brass(time: number, pitch: number, length: number): number {
  const level = held(time, length, 0.12);
  if (level === 0 || time < 0) return 0;
  const cycles = slide(time, pitch * 0.9, pitch, 18) + 0.08 * tone(5.2 * time);
  return level * sum(times(9, (at) => (tone(cycles * (at + 1)) * (0.82 * level) ** at) / (1 + at * 0.4)));
}

const tune = (seconds: number, volume: number, notes: [at: number, pitch: number, length: number][]): Buffer =>
  wav(seconds, (time) => volume * sum(notes.map(([at, pitch, length]) => brass(time - at, pitch, length))));

/** A sound that fades to nothing at its end, so that it does not click. */
const once = (seconds: number, voice: Voice): Buffer =>
  wav(seconds, (time) => voice(time) * Math.min(1, (1 - time / seconds) * 5));

/** A sound whose start is faded in over what would follow its end. */
function loop(seconds: number, voice: Voice): Buffer {
  const [count, overlap] = [seconds * sampleRate, sampleRate / 4];
  const samples = times(count + overlap, (at) => voice(at / sampleRate));
  return wav(seconds, (time) => {
    const at = Math.round(time * sampleRate);
    if (at >= overlap) return samples[at];
    return samples[at] * Math.sqrt(at / overlap) + samples[count + at] * Math.sqrt(1 - at / overlap);
  });
}

/** Clicks at random, about `rate` a second, each of which dies away at `decay`. */
function createCrackle(rate: number, decay: number, lowest: number, highest: number): () => number {
  const noise = createNoise(0.4);
  let [level, pitch] = [0, lowest];
  return () => {
    if (chance(rate / sampleRate)) [level, pitch] = [between(0.4, 1) ** 2, between(lowest, highest)];
    level *= 1 - decay / sampleRate;
    return level * noise(pitch);
  };
}

export const sounds: Record<string, () => Buffer> = {
  shot() {
    const crack = createNoise();
    return once(0.3, (time) => {
      const arc = tone(slide(time, 2300, 260, 26) + 0.5 * tone(slide(time, 3300, 390, 26)));
      const thump = tone(slide(time, 210, 60, 30));
      return 0.35 * arc * struck(time, 17) + 0.55 * thump * struck(time, 22) + crack(2400) * struck(time, 55);
    });
  },
  blast() {
    const [roar, debris] = [createNoise(1.2), createCrackle(45, 90, 500, 2200)];
    return once(1.5, (time) => {
      const boom = 1.3 * tone(slide(time, 130, 36, 9)) * struck(time, 4);
      return boom + 2.6 * roar(70 + 1500 * Math.exp(-time * 7)) * struck(time, 3.4) + 0.6 * debris() * struck(time, 2);
    });
  },
  hit() {
    const grit = createNoise(0.7);
    return once(0.14, (time) => 0.35 * clack(time, 540) + grit(1900) * struck(time, 48));
  },
  squeal() {
    const hiss = createNoise();
    return once(0.34, (time) => {
      const cry = tone(slide(time, 1700, 480, 7) + 0.35 * tone(slide(time, 820, 300, 7)) + 1.2 * tone(42 * time));
      return (0.36 * cry + 0.25 * hiss(2600)) * held(time, 0.34, 0.02);
    });
  },
  step() {
    const grit = createNoise(1.2);
    return once(
      0.13,
      (time) => 0.4 * tone(slide(time, 150, 70, 50)) * struck(time, 45) + 0.5 * grit(900) * struck(time, 36),
    );
  },
  knock() {
    const grit = createNoise();
    return once(0.25, (time) => 0.7 * clack(time, 135) + 0.6 * grit(800) * struck(time, 70));
  },
  crash() {
    const [rumble, splinters] = [createNoise(), createCrackle(110, 120, 700, 2600)];
    const timbers = times(14, (at) => ({ start: 1.3 * (at / 14) ** 1.5, pitch: between(70, 210) }));
    return once(1.7, (time) => {
      const knocks = sum(timbers.map(({ start, pitch }) => clack(time - start, pitch) * (0.9 - start * 0.5)));
      return knocks + 1.5 * rumble(90) * struck(time, 2.2) + 1.6 * splinters() * struck(time, 3);
    });
  },
  horn: () =>
    tune(2.2, 0.22, [
      [0, 110, 0.7],
      [0.5, 164.8, 1.7],
      [0.5, 82.6, 1.7],
    ]),
  hurt() {
    const breath = createNoise(0.5);
    return once(0.3, (time) => {
      const grunt = tone(slide(time, 190, 85, 10) + 0.45 * tone(slide(time, 380, 170, 10)));
      return 0.7 * grunt * struck(time, 11) + 0.7 * breath(620) * struck(time, 18);
    });
  },
  rewind() {
    const air = createNoise(0.25);
    return once(0.9, (time) => {
      const chimes = sum([1, 1.5, 2.52].map((step) => tone(step * (260 * time + 330 * time ** 3))));
      return (0.1 * chimes * (1 + 0.6 * tone(15 * time)) + 0.5 * air(300 + 2400 * time)) * held(time, 1.2, 0.35);
    });
  },
  win: () =>
    tune(2.4, 0.15, [
      [0, 220, 0.3],
      [0.2, 293.7, 0.3],
      [0.4, 370, 0.3],
      [0.6, 440, 1.8],
      [0.6, 293.7, 1.8],
      [0.8, 146.8, 1.6],
      [0.8, 587.3, 1.6],
    ]),
  lose: () =>
    tune(2.4, 0.17, [
      [0, 220, 0.6],
      [0.45, 174.6, 0.6],
      [0.9, 146.8, 1.5],
      [0.9, 73.4, 1.5],
      [0.9, 103.8, 1.5],
    ]),
  fire() {
    const [flame, crackle] = [createNoise(1.3), createCrackle(16, 260, 1200, 2800)];
    return loop(2, (time) => 0.3 * flame(170 + 40 * tone(3.5 * time)) + 0.9 * crackle());
  },
  horde() {
    const rumble = createNoise();
    const feet = times(4, (at) => createCrackle(55, 170, 400 + at * 450, 900 + at * 600));
    const growls = times(5, () => ({ pitch: between(55, 130), swell: between(0.4, 1.1), phase: between(0, 1) }));
    return loop(2.5, (time) => {
      const voices = growls.map(
        ({ pitch, swell, phase }) =>
          tone(pitch * time + 0.6 * tone(pitch * 1.47 * time)) * tone(swell * time + phase) ** 2,
      );
      return 0.35 * rumble(75) + 0.25 * sum(feet.map((foot) => foot())) + 0.06 * sum(voices);
    });
  },
  wind() {
    const [gust, whistle] = [createNoise(0.9), createNoise(0.06)];
    return loop(4, (time) => {
      const strength = 0.6 + 0.25 * tone(time / 4) + 0.15 * tone(time * 0.75 + 0.3);
      return strength * (0.4 * gust(150 + 260 * strength) + 0.09 * whistle(480 + 330 * strength));
    });
  },
};

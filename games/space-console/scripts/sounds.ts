import { MathUtils } from 'three';
import { tone, wav } from '../../common/scripts/wav.ts';

/** A roar made of tones that all fit a whole number of times into two seconds, so that it loops with no click. */
function createRoar(): (time: number) => number {
  MathUtils.seededRandom(3);
  const tones = Array.from({ length: 300 }, () => ({
    pitch: Math.round(80 * 40 ** MathUtils.seededRandom()) / 2,
    phase: MathUtils.seededRandom(),
  }));
  return (time) => tones.reduce((sum, { pitch, phase }) => sum + tone(pitch * time + phase) * 0.2 * pitch ** -0.5, 0);
}

export function makeEngine(): Buffer {
  const roar = createRoar();
  return wav(2, (time) => roar(time) + 0.2 * tone(55 * time) + 0.1 * tone(110.5 * time) + 0.03 * tone(440 * time));
}

export const makeBlip = (): Buffer =>
  wav(0.09, (time) => 0.4 * tone(1320 * time) * Math.min(1, time * 500) * Math.exp(-time * 60));

export const makeServo = (): Buffer =>
  wav(1.4, (time) => 0.25 * tone(170 * time + 25 * time * time + 0.3 * tone(60 * time)) * tone(time / 2.8));

export function makeJump(): Buffer {
  const roar = createRoar();
  return wav(1.8, (time) => {
    const slide = 1 - Math.exp(-time * 3);
    return (
      (2 * roar(time + slide) + 0.6 * tone(40 * time + 160 * slide)) * Math.min(1, time * 12) * (1 - time / 1.8) ** 2
    );
  });
}

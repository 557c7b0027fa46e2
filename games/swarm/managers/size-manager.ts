import type { ManagerDef } from 'triptych-engine';
import type { Reading, Swarm } from '../contract.ts';

const sizes = [2000, 5000, 12_000, 25_000, 50_000, 100_000];

/**
 * Tries ever larger flocks until one is too much, and then goes back one size for good.
 * @returns A function from a reading to the size to try next, if that is a new one.
 */
export function createSizer(): (reading: Reading) => number | undefined {
  let bestRate = 0;
  let strikes = 0;
  let done = false;

  return ({ steadyCount, framesPerSecond, simMs }) => {
    const size = sizes.indexOf(steadyCount ?? 0);
    if (done || size < 0) return undefined;
    bestRate = Math.max(bestRate, framesPerSecond);
    // A screen or a battery saver may hold the rate under 60 whatever is drawn, so the best seen sets the bar.
    const copes = framesPerSecond >= Math.min(50, Math.max(20, bestRate * 0.8)) && simMs < 11;
    strikes = copes ? 0 : strikes + 1;
    if (copes) return sizes[size + 1];
    // One bad reading may be a hiccup.
    done = strikes === 3;
    return done ? sizes[size - 1] : undefined;
  };
}

/** Finds a flock that this machine can draw, unless the player or the link has chosen one. */
export const sizeManager: ManagerDef<Swarm> = {
  name: 'swarm.size',
  init(ctx) {
    const nextSize = createSizer();
    ctx.watch('swarm.reading', (reading) => {
      const count = reading && ctx.engine.read('swarm.automatic') && nextSize(reading);
      if (count) void ctx.engine.dispatch('swarm.suggestCount', count);
    });
  },
};

/** What both sides of the benchmark share: a crowd that makes for the middle of a fort, through its one gap. */
import { fort, isInside } from '../../../../tooling/test-support/block-levels.ts';

export type Start = 'walking' | 'packed';
export type Spot = [x: number, z: number];

export const level = fort(60);
export const crowd = { count: 2000, radius: 0.35, speed: 3, acceleration: 20 };
/** Only the ticks after the first are timed, by when Detour's queue has given out its paths. */
export const ticks = { untimed: 60, timed: 120 };

/** Spots in the field outside the fort: spread all over it, or touching each other before the gap. */
export function startingSpots(start: Start): Spot[] {
  const spacing = start === 'packed' ? 0.72 : 2.4;
  const spots: Spot[] = [];
  for (let row = 0, z = -58; z < 58; row++, z += spacing * 0.87) {
    for (let x = -58 + ((row % 2) * spacing) / 2; x < 58; x += spacing) spots.push([x, z]);
  }
  const isFree = ([x, z]: Spot): boolean =>
    Math.max(Math.abs(x), Math.abs(z)) > 12.6 &&
    [0, 1, 2, 3].every((i) => !isInside(level, { x: x + (i & 1 ? 0.5 : -0.5), y: 0, z: z + (i & 2 ? 0.5 : -0.5) }));
  const fromGap = ([x, z]: Spot): number => Math.hypot(x, z - 12) + (z < 12 && start === 'packed' ? 100 : 0);
  return spots
    .toSorted((a, b) => fromGap(a) - fromGap(b))
    .slice(0, crowd.count * 1.3)
    .filter(isFree)
    .slice(0, crowd.count);
}

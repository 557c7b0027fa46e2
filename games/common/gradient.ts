import { clamp, lerp } from 'triptych-engine/shared';

export type Stops = readonly (readonly [at: number, color: number])[];

export function mixColors(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(lerp((from >> shift) & 255, (to >> shift) & 255, clamp(share, 0, 1))) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function gradient(stops: Stops, at: number): number {
  const index = clamp(
    stops.findLastIndex(([start]) => start <= at),
    0,
    stops.length - 2,
  );
  const [[start, from], [end, to]] = stops.slice(index);
  return mixColors(from, to, (at - start) / (end - start));
}

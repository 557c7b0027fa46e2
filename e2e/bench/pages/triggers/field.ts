/** The field that every side searches: as many movers as triggers, strewn evenly over flat ground. */

export const radius = 2;
export const smallCount = 10_000;

/** Pairs as `trigger * count + mover`, both counted from 0. */
export type Overlaps = Set<number>;

export function createField(count: number) {
  const across = 1000 * Math.sqrt(count / smallCount);
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const strew = (width: number) => Float32Array.from({ length: count }, () => (random() - 0.5) * width);
  const triggers = { x: strew(across), y: strew(0), z: strew(across) };
  const [homeX, homeZ, speedX, speedZ] = [across, across, 12, 12].map(strew);

  return {
    triggers,
    /** Writes where the movers are on a tick, from `first` on. They turn round every five seconds, to stay in. */
    move(tick: number, x: Float32Array, z: Float32Array, first = 0): void {
      const seconds = Math.abs((tick % 600) - 300) / 60;
      for (let i = 0; i < count; i++) {
        x[first + i] = homeX[i] + speedX[i] * seconds;
        z[first + i] = homeZ[i] + speedZ[i] * seconds;
      }
    },
  };
}

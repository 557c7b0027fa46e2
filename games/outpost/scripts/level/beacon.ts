import { MathUtils, type BufferGeometry } from 'three';
import { chance, jitter, reseed, times } from '../../../common/scripts/noise.ts';
import { faceted, mix, painted, shade } from '../../../common/scripts/paint.ts';
import { box, column, open, rod, type Point, type Ring } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { stoneColor } from './masonry.ts';
import { daisHeight, type Site } from './site.ts';

const { arc, brass, gold } = palette;

const flame: Point = [0, 9, 0];

// prettier-ignore
const profiles = {
  solid: [[daisHeight, 1], [2, 1], [7.2, 0.5]],
  plinth: [[0.5, 1.15], [0.95, 1.12], [1.1, 0.92], [1.7, 0.88], [1.75, 1], [1.9, 0.98]],
  bowl: [[7, 0.5], [7.3, 0.95], [7.45, 1.05], [7.45, 0.8]],
  crystal: [[-1.35, 0], [-0.35, 0.72], [0.55, 0.62], [2, 0]],
  shaft: [[0, 1], [2, 1], [16, 1.2], [70, 1.8]],
} satisfies Record<string, Ring[]>;

/** Of the pillar, which has six sides. */
const radiusAt = (y: number): number => MathUtils.mapLinear(y, 1.9, 7, 0.74, 0.48);

const band = (y: number, height: number, out: number): BufferGeometry =>
  rod(6, [0, y, 0], [0, y + height, 0], [radiusAt(y) + out, radiusAt(y + height) + out]);

const claw = (): BufferGeometry[] => [
  rod(4, [0, 7.3, 0.85], [0, 8.3, 1.4], [0.13, 0.1]),
  rod(4, [0, 8.25, 1.4], [0, 9.7, 1.1], [0.11, 0]),
];

const runes = (): BufferGeometry[] =>
  [2.4, 3, 3.7, 4.9, 5.5, 6.2].map((y) => {
    const rune = chance(0.5) ? box([0.07, 0.42, 0.05], [0, 0, 0]) : box([0.17, 0.17, 0.05], [0, 0, 0]).rotateZ(0.785);
    return rune.translate(0, y, radiusAt(y) * Math.cos(Math.PI / 6) + 0.01);
  });

/** Copies at even steps round Y. */
const allRound = (count: number, color: number, make: () => BufferGeometry[]): BufferGeometry[] =>
  times(count, (at) => make().map((shape) => painted(color, shape.rotateY((at / count) * 2 * Math.PI)))).flat();

export function addBeacon({ model, solids, scenery, glow }: Site): void {
  reseed(20);
  solids.push(column(8, profiles.solid));
  scenery.push(
    painted(stoneColor(), column(6, profiles.plinth)),
    ...times(6, (at) => painted(stoneColor(), band(1.9 + at * 0.85, 0.85, jitter(0.02)))),
    ...[1.9, 4.38, 6.85].map((y) => painted(brass, band(y, 0.16, 0.07))),
    painted(brass, column(6, profiles.bowl)),
    ...allRound(3, gold, claw),
  );
  glow.push(...allRound(6, arc, runes));

  const crystal = faceted(
    ({ index }, { y }) => shade(mix(arc, 0xd8f8ff, 0.25 - Math.abs(y) * 0.2), [1, 0.3, 0.6][(index >> 1) % 3]),
    column(6, profiles.crystal),
  );
  // Three nested shafts of light add up to a soft one, which fades with height.
  const fading = ({ y }: { y: number }) => shade(arc, y < 1 || y > 60 ? 0 : 0.13 / (1 + y * 0.14));
  const shafts = [0.2, 0.42, 0.75].map((size) => painted(fading, column(8, profiles.shaft, open).scale(size, 1, size)));
  model.node('BeaconCrystal', { at: flame, mesh: model.mesh('BeaconCrystal', { Glow: [crystal], Shaft: shafts }) });
  model.node('Beacon', { at: [0, daisHeight, 0] });
  model.node('BeaconFlame', { at: flame });
}

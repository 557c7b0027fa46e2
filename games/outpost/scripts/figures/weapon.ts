import { painted } from '../../../common/scripts/paint.ts';
import { createPaintedModel } from '../../../common/scripts/painted-model.ts';
import { box, column, rod } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';

const { arc, brass, darkWood, gold, iron, wood } = palette;

/** A round part on the barrel's axis. */
const alongBarrel = (from: number, to: number, radii: number | number[]) => rod(8, [0, 0.1, from], [0, 0.1, to], radii);

/** The arc rifle. Its grip is at the origin, and its muzzle at (0, 0.1, 0.86). */
export function makeWeapon(): Promise<Uint8Array> {
  const model = createPaintedModel();
  const stock = column(6, [
    [-0.3, 0.03, 0.08, -0.03],
    [-0.2, 0.032, 0.06, -0.05],
    [-0.06, 0.026, 0.034, -0.075],
    [0.14, 0.04, 0.045, -0.06],
    [0.42, 0.032, 0.03, -0.045],
  ]);
  const Painted = [
    painted(wood, stock.rotateX(Math.PI / 2)),
    painted(darkWood, rod(6, [0, -0.08, -0.03], [0, 0.07, 0.01], 0.026)),
    painted(brass, box([0.064, 0.16, 0.02], [0, 0.03, -0.305])),
    painted(brass, alongBarrel(-0.04, 0.22, [0.03, 0.06, 0.064, 0.064, 0.05])),
    painted(iron, alongBarrel(0.2, 0.8, 0.022)),
    painted(gold, alongBarrel(0.54, 0.58, 0.062)),
    painted(brass, alongBarrel(0.7, 0.85, [0.028, 0.034, 0.058])),
    painted(brass, rod(4, [0, 0.175, 0.1], [0, 0.165, 0.57], 0.012)),
    painted(iron, box([0.02, 0.06, 0.03], [0, 0.17, 0.1])),
  ];
  const Glow = [
    ...[0.26, 0.33, 0.4, 0.47].map((z) => alongBarrel(z, z + 0.03, 0.05)),
    alongBarrel(0.85, 0.86, 0.036),
    rod(6, [-0.066, 0.1, 0.09], [0.066, 0.1, 0.09], 0.022),
  ].map((shape) => painted(arc, shape));
  model.node('Weapon', { mesh: model.mesh('Weapon', { Painted, Glow }) });
  return model.toGlb();
}

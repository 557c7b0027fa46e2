import { RingGeometry } from 'three';
import { between, reseed, times } from '../../../common/scripts/noise.ts';
import { faceted, painted, shade } from '../../../common/scripts/paint.ts';
import { box, column, rod } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { addBanner, addTorch, planks, timber } from './fittings.ts';
import { addMass } from './masonry.ts';
import { flagstaff, inner, placed, type Site } from './site.ts';
import { addParapet } from './walls.ts';

const [west, east, north, south, floor] = [8, 13, -inner, -inner + 5, 9];
const [middleX, middleZ] = [(west + east) / 2, (north + south) / 2];
const eaves = floor + 3.5;

function addRoof(site: Site): void {
  for (const x of [west + 0.3, east - 0.3]) {
    for (const z of [north + 0.3, south - 0.3]) {
      const [inX, inZ] = [Math.sign(middleX - x), Math.sign(middleZ - z)];
      site.scenery.push(timber([x, floor, z], [x, eaves + 0.2, z], 0.17));
      site.scenery.push(
        timber([x, eaves - 0.9, z], [x + inX, eaves + 0.1, z], 0.09),
        timber([x, eaves - 0.9, z], [x, eaves + 0.1, z + inZ], 0.09),
      );
    }
  }
  // Overlapping courses of shingles, steeper toward the top.
  const radii = [4.5, 3.4, 2.45, 1.6, 0.85, 0];
  const shingles = times(5, (row) => {
    const y = eaves + row * 0.55 + row * row * 0.03;
    const tier = column(4, [
      [y, radii[row] + 0.12],
      [y + 0.1, radii[row] + 0.14],
      [y + 0.72 + row * 0.09, radii[row + 1]],
    ]);
    return faceted(({ normal }) => (normal.y < -0.5 ? palette.darkWood : shade(0x5c8c98, between(0.85, 1.1))), tier);
  });
  const staff = timber([0, eaves + 3, 0], [0, flagstaff[1] + 0.5, 0], 0.06);
  site.scenery.push(...placed([...shingles, staff], [middleX, 0, middleZ]));
}

/** A platform in the corner of the tower and the north wall, which passes the walkway on its way up. */
function addLift(site: Site): void {
  const [side, thickness] = [2.6, 0.2];
  const [x, z] = [east + side / 2 + 0.06, north + side / 2 + 0.06];
  const deck = planks(6, [side - 0.1, thickness, side - 0.16]).map((board) => board.translate(0, thickness / 2, 0));
  const rim = times(4, (at) =>
    painted(
      palette.brass,
      box([side, thickness + 0.02 + at * 0.002, 0.1], [0, 0, side / 2 - 0.05]).rotateY((at * Math.PI) / 2),
    ),
  );
  // A ring of the beacon's light, so that it is found in its dark corner.
  const ring = painted(
    palette.arc,
    new RingGeometry(0.72, 0.8, 6).rotateX(-Math.PI / 2).translate(0, thickness / 2 + 0.02, 0),
  );
  site.model.node('Lift', {
    mesh: site.model.mesh('Lift', { Painted: [...deck, ...rim], Glow: [ring] }),
    at: [x, thickness / 2, z],
    extras: { role: 'lift', size: [side, thickness, side], rise: floor - thickness },
  });
  const [far, top] = [x + side / 2 + 0.2, floor + 3];
  site.scenery.push(
    timber([far, 0, z], [far, top + 0.3, z], 0.18),
    timber([east - 0.4, top, z], [far + 0.4, top, z], 0.16),
    timber([far, top - 1.1, z], [far - 1, top, z], 0.1),
    painted(palette.brass, rod(10, [far - 0.3, top - 0.1, z + 0.16], [far - 0.3, top - 0.1, z + 0.28], 0.5)),
    painted(0xc8b088, rod(3, [far + 0.18, 0.5, z + 0.22], [far + 0.18, top, z + 0.22], 0.035)),
  );
  addTorch(site, [far + 0.5, 0, z + side / 2], 2.1);
  site.taken.push([x, z, 2.2]);
}

export function addWatchtower(site: Site): void {
  reseed(12);
  addMass(site, [west, 0, north], [east, floor, south], 'nsewt');
  addParapet(site, [west + 0.05, floor, north + 0.35], 0, 4.9);
  addParapet(site, [west + 0.05, floor, south - 0.35], 0, 4.9);
  addParapet(site, [west + 0.35, floor, south - 0.65], Math.PI / 2, 3.7);
  addRoof(site);
  addLift(site);
  addBanner(site, [west - 0.14, floor - 0.4, middleZ], -Math.PI / 2, [1.7, 4]);
  addBanner(site, [middleX, floor - 0.4, north - 0.14], Math.PI, [1.5, 3]);
  addTorch(site, [east - 0.4, floor, south - 1], 1.3, 0.26);
  // A door and two arrow slits on the courtyard's side, with lamplight behind them.
  const door = planks(4, [1.4, 0.12, 2.3]).map((board) => board.rotateX(Math.PI / 2));
  site.scenery.push(...placed(door, [middleX, 1.15, south + 0.12]));
  site.scenery.push(timber([middleX - 0.95, 2.4, south + 0.05], [middleX + 0.95, 2.4, south + 0.05], 0.18));
  for (const y of [4.3, 6.9]) {
    site.scenery.push(painted(0x4a4050, box([0.55, 1.3, 0.1], [middleX, y, south])));
    site.glow.push(painted(0xb07818, box([0.22, 1, 0.1], [middleX, y, south + 0.02])));
  }
}

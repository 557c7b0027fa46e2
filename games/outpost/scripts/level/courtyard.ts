import { MathUtils } from 'three';
import { between, chance, fractal, jitter, reseed, times } from '../../../common/scripts/noise.ts';
import { faceted, painted } from '../../../common/scripts/paint.ts';
import { column, insideOut, rod, sheet, type Point } from '../../../common/scripts/shapes.ts';
import { palette } from '../palette.ts';
import { addTorch, timber } from './fittings.ts';
import { addRubble, block, slab, stoneColor } from './masonry.ts';
import { addMaple } from './plants.ts';
import { daisHeight, outer, placed, type Site } from './site.ts';

/** A ring of paving stones round the origin. `keep` is the share that is still there. */
function pavedRing(from: number, to: number, y: number, keep = 1) {
  const count = Math.round(to * 4.6);
  const start = between(0, 1);
  const face = (along: number, out: number, up: number): Point => [
    Math.sin(along / to) * (to + from - out),
    y - 0.05 + up * 0.6,
    Math.cos(along / to) * (to + from - out),
  ];
  const size = (2 * Math.PI * to) / count;
  return times(count, (at) => slab(face, [start + at * size, start + (at + 1) * size], [from, to])).filter(() =>
    chance(keep),
  );
}

function addPaving(site: Site): void {
  for (const [step, radius] of [4.6, 3.7, 2.8].entries()) {
    const top = (daisHeight * (step + 1)) / 3;
    const drum = (sides: number, y: number) => rod(sides, [0, -0.1, 0], [0, y, 0], radius, { start: false });
    site.solids.push(drum(16, top));
    site.scenery.push(painted(0x8c8288, drum(24, top - 0.055)), ...pavedRing(radius - 1, radius + 0.06, top));
  }
  site.scenery.push(...pavedRing(0.7, 1.8, daisHeight));
  [1, 0.95, 0.75, 0.35].forEach((keep, ring) => site.scenery.push(...pavedRing(4.6 + ring, 5.6 + ring, 0.05, keep)));
  // What is left of the road from the dais, through the gate and beyond.
  for (let z = -8.4; z > -outer - 9; z -= 1) {
    for (let x = -2.4 - (Math.round(z) % 2) * 0.4; x < 1.8; x += 1.15) {
      const worn = Math.abs(x + 0.6) * 0.1 + MathUtils.smoothstep(-z, outer, outer + 9) * 0.7;
      if (fractal({ x, y: 0, z }, 0.5, 2, 6) + jitter(0.2) < worn - 0.4) continue;
      site.scenery.push(slab((u, v, up) => [u, up * 0.6, -v], [x + 0.02, x + 1.12], [-z + 0.02, -z + 0.98]));
    }
  }
  site.taken.push([0, 0, 7]);
}

/** What is left of a pillar. */
function addPillar(site: Site, x: number, z: number, drums: number): void {
  const shaft = times(drums, (at) => {
    const drum = column(8, [
      [0, 0.4],
      [0.06, 0.46],
      [0.74, 0.45],
      [0.8, 0.39],
    ]);
    drum.rotateY(jitter(0.3)).translate(jitter(0.03), 0.4 + at * 0.8, jitter(0.03));
    return painted(stoneColor(), drum);
  });
  site.scenery.push(...placed([block([1.2, 0.45, 1.2], { close: true }), ...shaft], [x, 0, z], Math.PI / 4));
  site.solids.push(rod(6, [x, 0, z], [x, 0.4 + drums * 0.8, z], [0.6, 0.5]));
  addRubble(site, [x, 0, z], 1.5, 3);
  if (drums < 3) addTorch(site, [x, 0.4 + drums * 0.8, z], 0.4, 0.32);
}

function addTent(site: Site, x: number, z: number, yaw: number): void {
  const canvas = sheet(7, 4, (u, v) => {
    const across = 1 - v * 2;
    return [(u - 0.5) * 3.6, 2.2 * (1 - Math.abs(across)) ** 1.25 - 0.14 * Math.sin(u * Math.PI), across * 1.7];
  });
  const stripes = faceted(({ index }) => (((index >> 1) % 7) % 2 ? palette.crimson : 0xeadcc0), canvas);
  const poles = [-1.8, 1.8].map((end) => timber([end, 0, 0], [end, 2.55, 0], 0.06));
  site.scenery.push(...placed([stripes, insideOut(stripes), ...poles], [x, 0, z], yaw));
  const wedge = column(4, [
    [0, 2.5, 2.2],
    [2.1, 2.5, 0.1],
  ]);
  site.solids.push(...placed([wedge], [x, 0, z], yaw));
  site.taken.push([x, z, 2]);
}

export function addCourtyard(site: Site): void {
  reseed(13);
  addPaving(site);
  addPillar(site, -6.2, -6.2, 2);
  addPillar(site, 6.2, -6.2, 4);
  addPillar(site, 6.2, 6.2, 2);
  addPillar(site, -6.2, 6.2, 5);
  addTent(site, -4, 14.6, 1.35);
  addTent(site, 2.5, 14.8, 1.75);
  addMaple(site, -10.8, 12, 1.15);
}

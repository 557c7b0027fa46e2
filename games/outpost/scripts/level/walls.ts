import { between, chance, fractal, jitter, reseed, times } from '../../../common/scripts/noise.ts';
import { painted } from '../../../common/scripts/paint.ts';
import { box, loft, rod, type Point } from '../../../common/scripts/shapes.ts';
import { addBanner, addStandard, addTorch, planks, timber } from './fittings.ts';
import { addMass, addRubble, block, facing } from './masonry.ts';
import { boxBetween, inner, outer, placed, standards, wallHeight, type Site } from './site.ts';

/** Width and height of the gate's opening. */
export const gateway = [6, 3.25];

/**
 * Battlements along +X from `at`, before they are turned: a low course with merlons on it, some of them fallen.
 * Their solid is lower than the merlons, so that shots that pass between those are not stopped.
 */
export function addParapet(site: Site, at: Point, yaw: number, length: number, close = false): void {
  const count = Math.round(length / (close ? 1.05 : 1.3)) | 1;
  const size = length / count;
  const stones = times(count, (index) => {
    const stone = (width: number, height: number, y: number, depth: number) =>
      placed([block([width, height, depth], { close })], [(index + 0.5) * size, y, jitter(0.02)], jitter(0.04));
    const low = stone(size + 0.02, between(0.42, 0.5), -0.03, 0.64);
    // None stands over the gate, where it would hide the horde.
    const isOverGate = close && Math.abs((index + 0.5) * size - length / 2) < 2.6;
    if (index % 2 || isOverGate || chance(0.14)) return low;
    return [...low, ...(chance(0.2) ? stone(size * 0.6, 0.32, 0.38, 0.5) : stone(size * 1.08, 0.54, 0.38, 0.58))];
  });
  site.scenery.push(...placed(stones.flat(), at, yaw));
  site.solids.push(...placed([box([length, 0.7, 0.6], [length / 2, 0.35, 0])], at, yaw));
}

/** A round tower, broken off at a slant. */
function addTurret(site: Site, x: number, z: number, height: number): void {
  const [radius, sound, course, around] = [2.5, 4.7, 0.85, 10];
  const onDrum = (along: number, y: number, out: number): Point => {
    const reach = radius + out + 0.45 * Math.max(0, 1 - y / 2.4);
    return [x + Math.sin(along / radius) * reach, y, z + Math.cos(along / radius) * reach];
  };
  site.scenery.push(...facing(onDrum, radius * 2 * Math.PI, sound, 1.5));
  const drum = (size: number, top: number) => rod(10, [x, 0, z], [x, top, z], size);
  site.scenery.push(painted(0x6a6068, drum(radius - 0.22, sound)));
  site.solids.push(drum(radius + 0.15, sound + 1));
  const tallest = between(0, 6);
  for (let row = 0; row * course < height - sound; row++) {
    for (let at = 0; at < around; at++) {
      const angle = ((at + (row % 2) / 2) / around) * 2 * Math.PI;
      const left = 0.55 + 0.5 * Math.cos(angle - tallest) + 0.4 * fractal({ x: angle, y: x, z }, 1.3, 1, 2);
      if (row > 0 && row * course > left * (height - sound)) continue;
      const stone = block([1.62, course + 0.04, 0.7]).translate(
        0,
        sound - 0.03 + row * course,
        radius - 0.27 + jitter(0.04),
      );
      site.scenery.push(...placed([stone], [x, 0, z], angle));
    }
  }
  addRubble(site, [x * 1.13, 0, z * 1.13], 2.2, 6);
}

/** Sixteen steps and a landing against a wall, climbing along +X from `at` before they are turned. */
function addStairs(site: Site, at: Point, yaw: number): void {
  const [tread, width, steps] = [0.42, 2.4, 16];
  const riser = wallHeight / steps;
  const length = tread * (steps - 1) + 2.2;
  const solids = times(steps, (step) =>
    boxBetween([step * tread, step * riser, 0], [length, (step + 1) * riser, width]),
  );
  const stones = times(steps + 4, (step) => {
    const split = between(0.8, 1.6);
    const [x, y] = [(step + 0.5) * tread + 0.04, Math.min(step, steps - 1) * riser - 0.2];
    return [
      block([tread + 0.1, riser + 0.21, split]).translate(x, y, split / 2),
      block([tread + 0.1, riser + 0.21, width + 0.06 - split]).translate(x, y, (split + width + 0.06) / 2),
    ];
  }).flat();
  const under = (x: number, y: number): number => Math.min(y, Math.max(0, (x / tread - 0.4) * riser));
  const side = facing((u, v, out) => [u, under(u, v), width - 0.1 + out], length - 0.08, wallHeight - 0.2);
  const end = facing((u, v, out) => [length - 0.08 + out, v, width - 0.1 - u], width - 0.1, wallHeight - 0.2);
  site.solids.push(...placed(solids, at, yaw));
  site.scenery.push(...placed([...stones, ...side, ...end], at, yaw));
}

/** A boarded ramp up the inside of the west wall, climbing north. */
function addRamp(site: Site): void {
  const [x0, x1, foot, head] = [-inner, -inner + 2.6, 12, -1];
  const [run, middle] = [foot - head, (x0 + x1) / 2];
  const section = (z: number, y: number): Point[] => [
    [x1, -0.1, z],
    [x0, -0.1, z],
    [x0, y, z],
    [x1, y, z],
  ];
  site.solids.push(loft([section(foot, 0), section(head, wallHeight)]));
  addMass(site, [x0, 0, head - 2.6], [x1, wallHeight, head], 'net');
  const under = (u: number, v: number): number => Math.min(v, (u * wallHeight) / run - 0.1);
  site.scenery.push(...facing((u, v, out) => [x1 - 0.1 + out, under(u, v), foot - u], run, wallHeight));
  const deck = planks(26, [Math.hypot(run, wallHeight), 0.14, 2.7]).map((board) =>
    board.rotateZ(Math.atan2(wallHeight, run)),
  );
  site.scenery.push(...placed(deck, [middle, wallHeight / 2, (foot + head) / 2], Math.PI / 2));
}

function addGatehouse(site: Site): void {
  const [half, top] = [gateway[0] / 2, gateway[1]];
  addMass(site, [-half, top, -outer], [half, wallHeight, -inner], 'nst');
  for (const side of [-1, 1]) {
    const x = side * (half + 1.1);
    addMass(site, [x - 1.1, 0, -outer - 1.3], [x + 1.1, wallHeight + 0.1, -outer + 0.05], 'newt');
    site.scenery.push(block([1.1, 0.6, 1.1], { close: true }).translate(x, wallHeight + 0.08, -outer - 0.6));
    addTorch(site, [x, wallHeight + 0.65, -outer - 0.6], 0.65, 0.36);
    addBanner(site, [x, wallHeight - 0.25, -outer - 1.42], Math.PI, [1.3, 2.9]);
    addTorch(site, [side * (half + 0.5), 0, -inner + (side < 0 ? 2.8 : 0.5)], 2.1);
    // Corbels round off the top corners of the opening, at both of its ends.
    for (const z of [-outer + 0.2, -inner - 0.2]) {
      for (const [reach, y] of [
        [0.4, top - 0.8],
        [0.95, top - 0.4],
      ]) {
        site.scenery.push(
          block([reach + 0.2, 0.44, 0.5], { base: true }).translate(side * (half + 0.1 - reach / 2), y, z),
        );
      }
    }
  }
  for (const at of standards) addStandard(site, at);
  for (const z of [-20.3, -19.4, -18.6]) site.scenery.push(timber([-half, top, z], [half, top, z], 0.12));
}

/** The east wall steps down to a gap from z = 9 to 12. */
function addBreach(site: Site): void {
  const steps = [
    [5.5, 7.4, 2.7, 's'],
    [7.4, 9, 1.3, 's'],
    [12, 13.4, 1.4, 'n'],
    [13.4, 15, 2.8, 'n'],
  ] as const;
  for (const [from, to, height, face] of steps) {
    addMass(site, [inner, 0, from], [outer, height, to], `ewt${face}`);
    for (const x of [inner + 0.6, inner + 1.9, outer - 0.6]) {
      const stone = block([between(0.9, 1.2), between(0.4, 0.75), 0.8]);
      site.scenery.push(...placed([stone], [x, height - 0.05, face === 's' ? from + 0.45 : to - 0.45], jitter(0.3)));
    }
  }
  for (const x of [inner - 1.5, outer + 1.5]) addRubble(site, [x, 0, 10.5], 2.6, 12);
  addTorch(site, [inner - 0.6, 0, 7.6], 2.1);
  addTorch(site, [outer + 0.6, 0, 13.4], 2.1);
}

export function addWalls(site: Site): void {
  reseed(11);
  const [top, half, rim] = [wallHeight, gateway[0] / 2, outer - 0.3];
  addMass(site, [-outer, 0, -outer], [-half, top, -inner], 'nsewt');
  addMass(site, [half, 0, -outer], [outer, top, -inner], 'nsewt');
  addMass(site, [-outer, 0, inner], [outer, top, outer], 'nsewt');
  addMass(site, [-outer, 0, -inner], [-inner, top, inner], 'ewt');
  addMass(site, [inner, 0, -inner], [outer, top, 5.5], 'sewt');
  addMass(site, [inner, 0, 15], [outer, top, inner], 'newt');
  addParapet(site, [-rim, top, -rim], 0, rim * 2, true);
  addParapet(site, [-rim, top, rim], 0, rim * 2);
  addParapet(site, [-rim, top, rim], Math.PI / 2, rim * 2);
  addParapet(site, [rim, top, 5.3], Math.PI / 2, rim + 5.3);
  addParapet(site, [rim, top, rim], Math.PI / 2, rim - 15.2);
  addGatehouse(site);
  addBreach(site);
  addStairs(site, [-12.2, 0, -inner], 0);
  addStairs(site, [inner, 0, -5], -Math.PI / 2);
  addRamp(site);

  const corner = outer + 1.2;
  addTurret(site, -corner, -corner, 7.4);
  addTurret(site, corner, -corner, 8.4);
  addTurret(site, -corner, corner, 12);
  addTurret(site, corner, corner, 7.6);
  for (const x of [-9, 0, 9]) addBanner(site, [x, top - 0.2, inner - 0.12], Math.PI, [1.3, 2.7]);
  for (const x of [-14, 14]) addBanner(site, [x, top - 0.2, -outer - 0.12], Math.PI, [1.3, 2.7]);
  addBanner(site, [-inner + 0.12, top - 0.2, -9], Math.PI / 2, [1.3, 2.7]);
  addBanner(site, [inner - 0.12, top - 0.2, -10], -Math.PI / 2, [1.3, 2.7]);
  for (const x of [-15, 16.5]) addTorch(site, [x, top, 0.8 - outer], 1.7);
  for (const side of [-1, 1]) addTorch(site, [side * (outer - 0.8), top, side * 2], 1.7);
  addTorch(site, [0, top, outer - 0.8], 1.7);
}

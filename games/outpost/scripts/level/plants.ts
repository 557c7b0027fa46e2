import { IcosahedronGeometry, type BufferGeometry } from 'three';
import { between, chance, fractal, jitter, pick, reseed, times } from '../../../common/scripts/noise.ts';
import { mix, painted, shade } from '../../../common/scripts/paint.ts';
import { open, polygon, rod, type Point } from '../../../common/scripts/shapes.ts';
import { edge, inner, outer, placed, type Site } from './site.ts';
import { bareness, grassColor, heightAt, lakeLevel, openness } from './terrain.ts';

const bark = 0x745848;

/** A pine that stands on the origin. A distant one has fewer tiers, and no trunk. */
function pine(height: number, isNear: boolean): BufferGeometry[] {
  const color = shade(pick([0x44766a, 0x3e6868, 0x527c60]), between(0.85, 1.15));
  const count = isNear ? 4 : 3;
  const tiers = times(count, (tier) => {
    const [foot, radius] = [
      height * ((isNear ? 0.16 : 0) + (0.76 * tier) / count),
      height * 0.23 * (1 - (0.85 * tier) / count),
    ];
    const tip = Math.min(height, foot + (height * 1.5) / count);
    const cone = rod(isNear ? 6 : 4, [0, 0, 0], [0, tip - foot, 0], [radius, 0], { start: isNear, end: false });
    return painted(({ y }) => shade(color, y > 0.1 ? 0.75 + tier * 0.2 : 1.2), cone)
      .rotateY(between(0, 1))
      .rotateX(jitter(0.07))
      .translate(0, foot, 0);
  });
  return isNear ? [...tiers, painted(bark, rod(4, [0, -0.5, 0], [0, height * 0.25, 0], height * 0.03, open))] : tiers;
}

function addTrunk(site: Site, x: number, z: number): void {
  site.solids.push(rod(5, [x, 0, z], [x, 3, z], 0.35));
}

export function addPine(site: Site, x: number, z: number, height: number): void {
  site.scenery.push(...placed(pine(height, true), [x, 0, z]));
  addTrunk(site, x, z);
}

/** A limb that forks `depth` more times. The ends of its twigs are added to `tips`. */
function branches(from: Point, way: Point, radius: number, depth: number, tips: Point[]): BufferGeometry[] {
  const to: Point = [from[0] + way[0], from[1] + way[1], from[2] + way[2]];
  const limb = painted(bark, rod(depth > 1 ? 5 : 3, from, to, [radius, depth > 0 ? radius * 0.65 : 0], open));
  if (depth === 0) tips.push(to);
  const [length, start] = [Math.hypot(...way) * 0.68, between(0, 6)];
  const forks = times(depth === 0 ? 0 : 2 + (depth % 2 ? 0 : 1), (at) => {
    const angle = start + at * 2.4;
    const next: Point = [
      way[0] * 0.4 + Math.sin(angle) * length * 0.65,
      length * between(0.5, 0.9),
      way[2] * 0.4 + Math.cos(angle) * length * 0.65,
    ];
    return branches(to, next, radius * 0.62, depth - 1, tips);
  });
  return [limb, ...forks.flat()];
}

export function addDeadTree(site: Site, x: number, z: number): void {
  site.scenery.push(...branches([x, -0.1, z], [jitter(0.4), 2.7, jitter(0.4)], 0.34, 3, []));
  addTrunk(site, x, z);
}

/** A tree in its autumn colours, with fallen leaves under it. */
export function addMaple(site: Site, x: number, z: number, size: number): void {
  const tips: Point[] = [];
  const leafColor = () => pick([0xe8742c, 0xf09a34, 0xd8542c]);
  site.scenery.push(...branches([x, -0.1, z], [jitter(0.3), 2.7 * size, jitter(0.3)], 0.36 * size, 2, tips));
  for (const [tipX, tipY, tipZ] of tips) {
    for (const radius of [1.55, 1.1]) {
      const clump = new IcosahedronGeometry(radius * size).rotateX(between(0, 3)).scale(1, 0.75, 1);
      const reach = radius > 1 ? 0 : 1.2;
      site.scenery.push(
        painted(leafColor(), clump.translate(tipX + jitter(reach), tipY + jitter(reach * 0.7), tipZ + jitter(reach))),
      );
    }
  }
  for (let leaf = 0; leaf < 70; leaf++) {
    const shape = polygon([
      [0, 0, 0.16],
      [0.11, 0.03, -0.08],
      [-0.11, 0, -0.08],
    ]);
    site.thin.push(
      ...placed(
        [painted(shade(leafColor(), 0.8), shape)],
        [x + jitter(2) + jitter(2), 0.03, z + jitter(2) + jitter(2)],
        between(0, 6),
      ),
    );
  }
  addTrunk(site, x, z);
}

/** Woods on the slopes round the field. They thin out toward the sunset, to leave the view clear. */
export function addForest(site: Site): void {
  reseed(15);
  for (let tried = 0; tried < 1250; tried++) {
    const [x, z] = [jitter(125), jitter(125)];
    const [beyond, y] = [Math.max(Math.abs(x), Math.abs(z)) - edge, heightAt(x, z)];
    const density = 0.62 + fractal({ x, y: 0, z }, 0.04, 2, 3) * 1.4 - openness(x, z) * 0.42 - beyond * 0.006;
    if (beyond < 1.5 || y < lakeLevel + 0.5 || !chance(density)) continue;
    site.scenery.push(...placed(pine(between(7, 13) * (1 - openness(x, z) * 0.3), beyond < 8), [x, y - 0.2, z]));
  }
}

function tuft(x: number, z: number): BufferGeometry[] {
  const color = grassColor({ x, y: 0, z });
  const [height, start] = [between(0.28, 0.55), between(0, 6)];
  const tip = chance(0.07) ? pick([0xf4e8ff, 0xc89cff]) : mix(shade(color, 1.15), 0xe8c880, between(0, 0.3));
  const blades = times(3, (at) => {
    const blade = polygon([
      [-0.065, 0, 0.05],
      [0.065, 0, 0.05],
      [jitter(0.08), height * between(0.65, 1.1), between(0.1, 0.3)],
    ]);
    return painted(({ y }) => (y > 0 ? tip : shade(color, 0.7)), blade).rotateY(start + at * 2.1);
  });
  return placed(blades, [x, -0.03, z]);
}

/** Whether nothing has been built at a place. */
export function isFree(site: Site, x: number, z: number): boolean {
  const ring = Math.max(Math.abs(x), Math.abs(z));
  return (
    (ring < inner - 0.1 || ring > outer + 0.1) &&
    site.taken.every(([atX, atZ, radius]) => Math.hypot(x - atX, z - atZ) > radius)
  );
}

/** Clumps of grass, most of them in the courtyard and before the gate, where they are seen from close by. */
export function addGrass(site: Site): void {
  reseed(16);
  for (let clump = 0; clump < 480; clump++) {
    const [middleX, middleZ] = [
      [jitter(inner), jitter(inner)],
      [jitter(30), between(-46, -outer)],
      [jitter(46), jitter(46)],
    ][clump % 3];
    for (let at = 0; at < 3; at++) {
      const [x, z] = [middleX + jitter(0.7), middleZ + jitter(0.7)];
      if (isFree(site, x, z) && bareness(x, z) < 0.6) site.thin.push(...tuft(x, z));
    }
  }
}

import { between, chance, jitter, reseed, times } from '../../../common/scripts/noise.ts';
import { box, column } from '../../../common/scripts/shapes.ts';
import { addRubble, block, courses, rock } from './masonry.ts';
import { addDeadTree, addMaple, addPine, isFree } from './plants.ts';
import { edge, placed, type Site } from './site.ts';
import { heightAt, openness } from './terrain.ts';

// prettier-ignore
const boulders: [x: number, z: number, size: number][] = [
  [9.5, -45, 1.3], [21, -33.5, 1.7], [-34, -36, 2.3], [38, -31, 2.6], [-36, 11, 2], [40, 30, 2.4], [-31, 37, 2.6],
];

// prettier-ignore
const pines: [x: number, z: number, height: number][] = [
  [33, -44, 11], [37, -40, 8], [41, -47, 12], [13, -53, 8], [-46, -30, 10], [-50, -24, 12], [-44, -41, 7],
  [46, -21, 10], [45, 24, 11], [-44, 24, 10], [-47, 30, 12], [28, 44, 11], [-18, 46, 10], [4, 47, 12],
];

/** A broken wall, which is tallest toward one end. */
function addRuin(site: Site, x: number, z: number, yaw: number, length: number, height: number): void {
  const heightOf = (along: number): number => 0.7 + (height - 0.7) * Math.sin(Math.PI * (along / length) ** 0.6);
  const stones = courses(length, 0.9, heightOf).map((stone) => stone.translate(-length / 2, -0.05, 0));
  const solids = [
    box([length, 1, 0.9], [0, 0.5, 0]),
    box([length * 0.5, height - 0.4, 0.9], [-length * 0.14, height / 2 - 0.2, 0]),
  ];
  site.scenery.push(...placed(stones, [x, 0, z], yaw));
  site.solids.push(...placed(solids, [x, 0, z], yaw));
  addRubble(site, [x, 0, z], length * 0.45, 7);
}

/** An arch that still stands, over a track. */
function addArch(site: Site, x: number, z: number, yaw: number): void {
  const [radius, spring, count] = [2.5, 3.5, 9];
  const piers = [-radius, radius].flatMap((side) =>
    times(5, (row) =>
      placed([block([row === 0 || row === 4 ? 1.3 : 1.05, 0.74, 1.15])], [side, row * 0.7, 0], jitter(0.06)),
    ).flat(),
  );
  const ring = times(count, (at) =>
    block([1, at === 4 ? 1.2 : between(0.8, 0.95), 1], { base: true })
      .translate(0, radius - 0.45, 0)
      .rotateZ(((at + 0.5) / count - 0.5) * Math.PI)
      .translate(0, spring, 0),
  );
  const solids = [-radius, radius].map((side) => box([1.1, 4.6, 1.15], [side, 2.3, 0]));
  site.scenery.push(...placed([...piers, ...ring], [x, -0.03, z], yaw));
  site.solids.push(...placed(solids, [x, 0, z], yaw));
  addRubble(site, [x, 0, z], 3.5, 8);
}

function addBoulder(site: Site, x: number, z: number, size: number): void {
  site.scenery.push(rock([size, size * 0.85, size], 1).translate(x, 0, z));
  site.scenery.push(
    ...times(3, () => rock([0.55, 0.35, 0.45]).translate(x + jitter(size * 1.4), 0, z + jitter(size * 1.4))),
  );
  site.solids.push(
    column(7, [
      [0, size],
      [size * 0.7, size * 0.88],
      [size * 1.05, size * 0.4],
    ]).translate(x, 0, z),
  );
}

/** Crags along the edge of the field, which dwindle to stones on the side of the lake. */
function addCliffs(site: Site): void {
  for (let side = 0; side < 4; side++) {
    for (let along = -edge; along < edge; along += between(4, 8)) {
      const gentle = between(0.6, 1.7);
      const [cos, sin] = [Math.cos((side * Math.PI) / 2), Math.sin((side * Math.PI) / 2)];
      const open = openness(along * cos + edge * sin, edge * cos - along * sin);
      const size = gentle + (1 - open) * between(2, 4.5);
      const out = edge + size * 0.8 + between(0, 1.5);
      const [x, z] = [along * cos + out * sin, out * cos - along * sin];
      site.scenery.push(
        rock([size, size * (0.7 + (1 - open) * between(0.2, 0.8)), size]).translate(x, heightAt(x, z), z),
      );
    }
  }
}

export function addField(site: Site): void {
  reseed(17);
  addArch(site, -12.5, -37.5, 0.75);
  addRuin(site, 11, -37, -0.25, 7, 2.8);
  addRuin(site, -25, -32, 0.5, 6, 2.2);
  addRuin(site, 35, -12, 1.4, 8, 3);
  addRuin(site, 34, 19, 1, 6, 2.4);
  addRuin(site, -35, -12, 1.7, 7, 2.6);
  for (const [x, z, size] of boulders) addBoulder(site, x, z, size);
  for (const [x, z, height] of pines) addPine(site, x, z, height);
  addDeadTree(site, 16, -40);
  addDeadTree(site, -33, -48);
  addMaple(site, 30, -36, 1);
  addMaple(site, -36, 24, 1.2);
  addMaple(site, 30, 31, 1.1);
  addCliffs(site);
  for (let tried = 0; tried < 45; tried++) {
    const [x, z, size] = [jitter(48), jitter(48) - (chance(0.5) ? 6 : 0), between(0.15, 0.4)];
    if (isFree(site, x, z)) site.scenery.push(rock([size, size * 0.55, size * 0.8]).translate(x, 0, z));
  }
}

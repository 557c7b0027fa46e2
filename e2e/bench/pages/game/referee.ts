import { createRules, radius, weigh, type Birth, type Score } from './rules.ts';

/** Works out the score on a tick in the plainest way that is quick enough, sharing no search with any side. */
export function scoreAt(count: number, tick: number): Score {
  const { edge, zones, populate } = createRules(count);
  const born = new Map<Birth, number>();
  let now = 1;
  const replace = populate(
    (birth) => (born.set(birth, now), birth),
    (birth) => born.delete(birth),
  );
  for (; now <= tick; now++) replace(now);

  function travel(from: number, step: number, ticks: number): number {
    let at = from;
    for (let i = 0; i < ticks; i++) if (Math.abs((at += step)) > edge) step = -step;
    return at;
  }

  let places = 0;
  const strips = new Map<number, { x: number; z: number }[]>();
  for (const [birth, first] of born) {
    const cube = { x: travel(birth.x, birth.dx, tick - first + 1), z: travel(birth.z, birth.dz, tick - first + 1) };
    places += weigh(cube.x, cube.z);
    const strip = Math.floor(cube.x);
    if (!strips.has(strip)) strips.set(strip, []);
    strips.get(strip)!.push(cube);
  }

  const occupants = Int32Array.from(zones.x, (x, zone) => {
    let inside = 0;
    for (let strip = Math.floor(x - radius); strip <= x + radius; strip++) {
      for (const cube of strips.get(strip) ?? []) {
        if ((cube.x - x) ** 2 + (cube.z - zones.z[zone]) ** 2 <= radius ** 2) inside++;
      }
    }
    return inside;
  });
  return { tick, cubes: born.size, places, occupants };
}

/** What is wrong with a score, if anything. */
export function faultsIn(score: Score, count: number): string[] {
  const right = scoreAt(count, score.tick);
  const faults = (['cubes', 'places'] as const).flatMap((name) =>
    score[name] === right[name] ? [] : `${name} is ${score[name]}, not ${right[name]}`,
  );
  const wrong = right.occupants.filter((inside, zone) => inside !== score.occupants[zone]).length;
  if (wrong > 0) faults.push(`${wrong} zones have the wrong count`);
  if (score.tick === 0 || !right.occupants.some(Boolean)) faults.push('nothing has happened');
  return faults;
}

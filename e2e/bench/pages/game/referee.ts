import { createRules, radius, weigh, type Birth, type Score } from './rules.ts';

/** Works out the score on a tick in the plainest way that is quick enough, sharing no search with any side. */
function scoreAt(count: number, tick: number): Score {
  const { edge, zones, populate } = createRules(count);
  const born: { birth: Birth; first: number; gone: boolean }[] = [];
  let now = 1;
  const replace = populate(
    (birth) => born[born.push({ birth, first: now, gone: false }) - 1],
    (cube) => (cube.gone = true),
  );
  for (; now <= tick; now++) replace(now);

  function travel(from: number, step: number, ticks: number): number {
    let at = from;
    for (let i = 0; i < ticks; i++) if (Math.abs((at += step)) > edge) step = -step;
    return at;
  }

  // Each zone is listed for the tile that its middle is in.
  const tileOf = (at: number): number => Math.floor((at + edge) / radius) + 2;
  const across = tileOf(edge) + 3;
  const tiles = new Int32Array(across * across).fill(-1);
  const nextInTile = Int32Array.from(zones.x, (x, zone) => {
    const tile = tileOf(x) + tileOf(zones.z[zone]) * across;
    const next = tiles[tile];
    tiles[tile] = zone;
    return next;
  });

  const score = { tick, cubes: 0, places: 0, occupants: new Int32Array(zones.x.length) };
  for (const { birth, first, gone } of born) {
    if (gone) continue;
    const x = travel(birth.x, birth.dx, tick - first + 1);
    const z = travel(birth.z, birth.dz, tick - first + 1);
    score.cubes++;
    score.places += weigh(x, z);
    for (let near = 0; near < 9; near++) {
      const tile = tileOf(x) + (near % 3) - 1 + (tileOf(z) + Math.floor(near / 3) - 1) * across;
      for (let zone = tiles[tile]; zone >= 0; zone = nextInTile[zone]) {
        if ((x - zones.x[zone]) ** 2 + (z - zones.z[zone]) ** 2 <= radius ** 2) score.occupants[zone]++;
      }
    }
  }
  return score;
}

/** What is wrong with a score, if anything. */
export function faultsIn(score: Score, count: number): string[] {
  const right = scoreAt(count, score.tick);
  const faults = (['cubes', 'places'] as const).flatMap((name) =>
    score[name] === right[name] ? [] : `${name} is ${score[name]}, not ${right[name]}`,
  );
  const wrong = right.occupants.filter((inside, zone) => inside !== score.occupants[zone]).length;
  if (wrong > 0) faults.push(`${wrong} zones have the wrong count`);
  // The one zone of a tiny game is often empty.
  if (score.tick === 0 || (count >= 1000 && !right.occupants.some(Boolean))) faults.push('nothing has happened');
  return faults;
}

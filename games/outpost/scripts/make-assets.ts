// `npm run assets` runs this. Its random numbers are seeded, so it makes the same files each time.
import { bakeLevel } from 'triptych-engine/bake';
import { writeAssets } from '../../common/scripts/write-assets.ts';
import { makeBanners } from './figures/banners.ts';
import { makeEnemy, makeFarEnemy } from './figures/enemy.ts';
import { makeHero } from './figures/hero.ts';
import { makeWeapon } from './figures/weapon.ts';
import { makeLevel } from './level/level.ts';
import { makeSky } from './sky.ts';
import { makeSmoke } from './smoke.ts';
import { sounds } from './sounds.ts';

await writeAssets(new URL('../assets/', import.meta.url), {
  'level.glb': makeLevel,
  'level.navmesh': () => bakeLevel(new URL('../assets/level.glb', import.meta.url), { only: 'solid', radius: 0.35 }),
  'hero.glb': makeHero,
  'weapon.glb': makeWeapon,
  'enemy.glb': makeEnemy,
  'enemy-far.glb': makeFarEnemy,
  'banners.glb': makeBanners,
  'sky.webp': makeSky,
  'smoke.webp': makeSmoke,
  ...Object.fromEntries(Object.entries(sounds).map(([name, make]) => [`${name}.wav`, make])),
});

// `npm run assets` runs this. It makes the third-person template's models, uncompressed so that any editor opens them.
import { writeAssets } from '../../games/common/scripts/write-assets.ts';
import { makeHero } from './hero.ts';
import { makeLevel } from './level.ts';

await writeAssets(new URL('../../tooling/cli/templates/third-person/public/', import.meta.url), {
  'hero.glb': makeHero,
  'level.glb': makeLevel,
});

// released/released.test.ts runs these programs in Node. Here they are built, and run on real workers with their UI.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, locateEngine, test, unseenRelease } from './support/index.ts';
import { buildSite, createSiteFolder, serve } from './support/site.ts';

const release = join(import.meta.dirname, 'released/0.1.0');
/** What each shows after opening its save and walking left. */
const huds = { hello: ['5 coins left'], starter: ['Gems left: 6', 'Best: 6.0 s'] };

test.use({ viewport: { width: 240, height: 160 }, holdClock: true });

for (const [name, hud] of Object.entries(huds)) {
  test(`the released ${name} builds, opens its save, and goes on as it did then`, unseenRelease, async ({ page }) => {
    const site = createSiteFolder();
    await buildSite(join(release, name), site, ['.']);
    const server = await serve(site, true);
    try {
      await page.goto(server.origin);
      const game = locateEngine(page);
      const save = [...readFileSync(join(release, `files/${name}.save`))];
      await game.evaluate((engine, bytes) => engine.restore(Uint8Array.from(bytes)), save);
      await page.keyboard.down('KeyA');
      await game.step(90);
      for (const text of hud) await expect(page.getByText(text)).toBeVisible();
    } finally {
      await page.close();
      await server.close();
    }
  });
}

import { startDevProject } from './support/dev-project.ts';
import { expect, locateEngine, test, unseenRelease } from './support/index.ts';
import { courtyard } from './support/models/levels.ts';
import { writeModels } from './support/models/write-models.ts';

const files = {
  'index.html': '<div id="game" style="height: 96px"></div><script type="module" src="./main.ts"></script>',
  'sim.worker.ts': `
    import { defineSim, serveSim } from 'triptych-engine/sim';
    serveSim([defineSim({ id: 'demo', scenes: { 'demo/yard': (world) => void world.spawnModel('yard') } })]);`,
  'main.ts': `
    import { createEngine, defineGame } from 'triptych-engine';
    await createEngine({
      container: document.querySelector('#game'),
      games: [defineGame({ id: 'demo', scenes: [{ id: 'demo/yard', assets: { yard: 'the yard.glb' } }] })],
      initialScene: 'demo/yard',
      simThreads: 1,
      stallTimeout: 100,
      sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
    });`,
};

test.use({ viewport: { width: 192, height: 96 }, holdClock: true });

test(
  'a level that is exported again under the dev server shows, on the same page',
  unseenRelease,
  async ({ page, expectError }) => {
    const levels = await writeModels({
      'high.glb': [courtyard],
      'low.glb': [(b) => courtyard(b, { floorHeight: -3 })],
    });
    const project = await startDevProject({ ...files, 'public/the yard.glb': levels.get('high.glb') });
    const save = (bytes) => project.save('public/the yard.glb', bytes);

    try {
      let loads = 0;
      page.on('load', () => loads++);
      await page.goto(project.url);
      const game = locateEngine(page, { timeout: 90_000 });
      const ray = { origin: { x: 0, y: 1, z: 7 }, direction: { x: 0, y: -1, z: 0 } };
      const depth = () =>
        game.evaluate(async (engine, down) => Math.round((await engine.raycast(down))?.distance), ray);
      await expect.poll(depth).toBe(1);

      expectError(/HOT_RELOAD_FAILED.*the yard\.glb was not applied.*cut short/);
      save(levels.get('low.glb').subarray(0, 100));
      await expect(page.getByRole('alert')).toContainText('cut short');
      expect(await depth()).toBe(1);

      save(levels.get('low.glb'));
      await expect.poll(depth).toBe(4);
      await expect(page.getByRole('alert')).toBeHidden();
      expect(loads).toBe(1);
    } finally {
      await page.close();
      await project.close();
    }
  },
);

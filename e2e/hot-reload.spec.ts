import { once } from 'node:events';
import type { Page } from '@playwright/test';
import { startDevProject, type DevProject } from './support/dev-project.ts';
import { colorAt, expect, locateEngine, release, screenshotPixels, test } from './support/index.ts';

const system = (speed: string) => `
  import { Transform } from 'triptych-engine/shared';
  export const speed = () => ${speed};
  export const sail = (world) => void (world.columns(Transform).z[world.find('boat')] += speed());`;
const shader = (color: string) =>
  `export const paint = { fragmentShader: 'void main() { gl_FragColor = ${color}; }' };`;
const badge = (color: string) => `
  import { Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
  import { defineRenderPlugin } from 'triptych-engine/render';
  export const badge = defineRenderPlugin({
    name: 'badge',
    create({ scene }) {
      const mesh = new Mesh(new PlaneGeometry(0.2, 0.2), new MeshBasicMaterial({ color: ${color} }));
      scene.add(mesh.translateZ(0.1));
    },
  });`;
const row = (stroke: number) => `
  import { defineComponent } from 'triptych-engine/shared';
  import { defineParallelSystem } from 'triptych-engine/sim';
  export const Oar = defineComponent('Oar', { stroke: 'i32' });
  export const row = defineParallelSystem({
    name: 'row',
    query: [Oar],
    writes: [Oar],
    run(chunk) {
      for (const e of chunk.entities) chunk.columns(Oar).stroke[e] = ${stroke};
    },
  });`;
const contract = (name: string) => `export const scene = '${name}';`;

const files = {
  'index.html':
    '<body style="margin: 0"><div id="game" style="height: 96px"></div><script type="module" src="./main.ts"></script>',
  'contract.ts': contract('demo/race'),
  'sail.ts': system('1'),
  'row.ts': row(1),
  'paint.ts': shader('vec4(0, 1, 0, 1)'),
  'badge.ts': badge('0xff0000'),
  'sim.worker.ts': `
    import { Camera, Mesh, Name, Transform } from 'triptych-engine/shared';
    import { defineSim, serveSim } from 'triptych-engine/sim';
    import { scene } from './contract.ts';
    import { Oar, row } from './row.ts';
    import { sail, speed } from './sail.ts';
    function spawn(world) {
      world.spawn(Transform({ z: 1 }), Camera());
      world.spawn(Name('wall'), Transform(), Mesh({ geometry: 'plane', material: 'paint' }));
      world.spawn(Name('boat'), Transform());
      for (let i = 0; i < 10_000; i++) world.spawn(Oar());
    }
    serveSim([defineSim({
      id: 'demo',
      scenes: { [scene]: spawn },
      materials: { paint: { type: 'shader', shader: 'paint' } },
      systems: [{ name: 'sail', run: sail }, row],
      readSources: {
        speed,
        distance: (world) => world.get(world.find('boat'), Transform).z,
        strokes: (world) => [...new Set(world.query(Oar).map((e) => world.columns(Oar).stroke[e]))],
      },
    })]);`,
  'render.worker.ts': `
    import { defineRender, serveRender } from 'triptych-engine/render';
    import { badge } from './badge.ts';
    import { paint } from './paint.ts';
    serveRender([defineRender({ id: 'demo', plugins: [badge], shaders: { paint } })]);`,
  'main.ts': `
    import { createEngine, defineGame } from 'triptych-engine';
    import { scene } from './contract.ts';
    await createEngine({
      container: document.querySelector('#game'),
      games: [defineGame({ id: 'demo', scenes: [{ id: scene }] })],
      initialScene: scene,
      antialias: false,
      simThreads: 1,
      sim: () => new ComlinkWorker(new URL('./sim.worker.ts', import.meta.url), { type: 'module' }),
      render: () => new Worker(new URL('./render.worker.ts', import.meta.url), { type: 'module' }),
    });`,
};

let project: DevProject;
const save = (name: keyof typeof files, text: string) => project.save(name, text);
const workerOf = (page: Page, role: string) =>
  page.workers().filter((worker) => worker.url().includes(`${role}.worker`));
const color = async (page: Page) => colorAt(await screenshotPixels(page), 96, 3);
const badgeColor = async (page: Page) => colorAt(await screenshotPixels(page), 96, 48);

test.use({ viewport: { width: 192, height: 96 }, holdClock: true });

test.beforeAll(async () => void (project = await startDevProject(files)));
test.afterAll(() => project.close());

// One story, since a page under the dev server takes long to load.
test('edits reach a running game, which keeps its state and its page', release, async ({ page, expectError }) => {
  let loads = 0;
  page.on('load', () => loads++);
  await page.goto(project.url);
  const game = locateEngine(page, { timeout: 90_000 });
  const panel = page.getByRole('alert');
  const expectSpeed = (speed: number) => expect.poll(() => game.read('speed')).toBe(speed);
  await game.step(10);
  const [firstRender] = workerOf(page, 'render');

  await test.step("a System's new code goes on from the old state", async () => {
    save('sail.ts', system('100'));
    await expectSpeed(100);
    await game.step(2);
    expect([await game.read('distance'), await color(page)]).toEqual([210, [0, 255, 0]]);
    expect(workerOf(page, 'render')).toEqual([firstRender]);
    expect(await badgeColor(page)).toEqual([255, 0, 0]);
  });

  await test.step('a syntax error is shown, and the old code runs on', async () => {
    expectError(/HOT_RELOAD_FAILED on sim: The edit to sail.ts was not applied/);
    save('sail.ts', system('100 +'));
    await expect(panel).toContainText(/sail\.ts[^]*100 \+/);
    await game.step();
    expect(await game.read('distance')).toBe(310);
  });

  await test.step('so is code that throws on the old state', async () => {
    save('sail.ts', system('misspelt'));
    await expect(panel).toContainText('In System "sail": misspelt is not defined');
    await game.step();
    expect(await game.read('distance')).toBe(410);
  });

  await test.step('five quick saves leave one engine, on the newest code', async () => {
    for (const speed of [1, 2, 3, 4, 5]) {
      const noticed = once(project.watcher, 'change');
      save('sail.ts', system(`${speed}000`));
      // The rest then come while the first is being applied, and too soon for the watcher to tell of them.
      if (speed === 1) await noticed;
    }
    await expectSpeed(5000);
    await expect.poll(() => page.workers().length).toBe(2);
    await game.step();
    expect(await game.read('distance')).toBe(5410);
    await expect(panel).toHaveCount(0);
  });

  await test.step("a shader's new code is drawn, by a new render worker over the same sim", async () => {
    save('paint.ts', shader('vec4(0, 0, 1, 1)'));
    await expect.poll(() => color(page)).toEqual([0, 0, 255]);
    await expect(page.locator('canvas')).toHaveCount(1);
    expect(await game.read('distance')).toBe(5410);
    expect(await game.pointOf('wall')).toEqual({ x: expect.closeTo(96), y: expect.closeTo(48) });
  });

  await test.step("so is a render plugin's", async () => {
    save('badge.ts', badge('0xffff00'));
    await expect.poll(() => badgeColor(page)).toEqual([255, 255, 0]);
    await expect(page.locator('canvas')).toHaveCount(1);
  });

  await test.step('a shader that does not compile is shown, and the old one is still drawn', async () => {
    expectError(/HOT_RELOAD_FAILED on render.*did not compile/);
    const sim = workerOf(page, 'sim');
    save('paint.ts', shader('purple'));
    await expect(panel).toContainText(/paint\.ts was not applied[^]*purple/);
    await panel.getByRole('button').dispatchEvent('click');
    await page.setViewportSize({ width: 200, height: 96 });
    await game.step();
    expect(await color(page)).toEqual([0, 0, 255]);
    await expect(page.locator('canvas')).toHaveCount(1);
    expect([workerOf(page, 'sim'), loads]).toEqual([sim, 1]);
  });

  await test.step("the sim's helpers are replaced along with it", async () => {
    const helperChunks = async () => (await game.evaluate((engine) => engine.stats())).helperChunks;
    await game.evaluate((engine) => engine.setSimThreads(2));
    for (const stroke of [2, 3]) {
      const old = workerOf(page, 'sim');
      save('row.ts', row(stroke));
      await expect.poll(() => page.workers().filter((worker) => old.includes(worker))).toEqual([]);
      const before = await helperChunks();
      await expect.poll(() => game.step().then(helperChunks), { intervals: [0] }).toBeGreaterThan(before);
      expect([await game.read('strokes'), workerOf(page, 'sim').length]).toEqual([[stroke], 2]);
    }
  });

  await test.step('an edit that the page imports too says why the page must load again', async () => {
    save('paint.ts', files['paint.ts']);
    await expect.poll(() => color(page)).toEqual([0, 255, 0]);
    const why = page.waitForEvent('console', (message) =>
      message.text().includes('contract.ts is also imported by the page'),
    );
    const reloaded = page.waitForEvent('load');
    save('contract.ts', contract('demo/other'));
    await Promise.all([why, reloaded]);
    expect(await game.evaluate((engine) => engine.scenes.current)).toBe('demo/other');
  });
  await page.close();
});

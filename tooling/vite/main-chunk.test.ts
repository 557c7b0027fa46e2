import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { triptych } from 'triptych-engine/vite';
import { build, normalizePath } from 'vite';
import { expect, it, onTestFinished } from 'vitest';

const ENGINE = JSON.stringify(normalizePath(join(import.meta.dirname, '../../main-thread/index.ts')));
const GAME = `import { createEngine, defineGame } from ${ENGINE}; await createEngine({ games: [defineGame({})] });`;

/** The workers are no concern here, and take most of the time to build. */
const withoutWorkers = {
  name: 'without-workers',
  enforce: 'pre',
  transform: (code) => code.replace(/new URL\('[^']*default\.worker\.js', import\.meta\.url\)/, "''"),
};

/** The names of the files that each script needs before it can run. */
async function firstDownloads(scripts, output) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'triptych-vite-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const input = Object.keys(scripts).map((name) => join(root, `${name}.ts`));
  Object.values(scripts).forEach((code, index) => writeFileSync(input[index], code));
  const options = { write: false, rolldownOptions: { input, output } };
  const plugins = [withoutWorkers, triptych()];
  const { output: files } = await build({ root, configFile: false, logLevel: 'silent', plugins, build: options });
  const nameOf = (fileName) => files.find((file) => file.fileName === fileName).name;
  return Object.fromEntries(files.filter((file) => file.isEntry).map((file) => [file.name, file.imports.map(nameOf)]));
}

it("gives a game that awaits its engine the engine's first download as one file", async () => {
  expect(await firstDownloads({ game: GAME })).toEqual({ game: ['triptych'] });
});

it('does not hand the engine to a page that loads it later', async () => {
  const { host } = await firstDownloads({ host: `onclick = () => import(${ENGINE}).then(console.log);` });
  expect(host).not.toContain('triptych');
});

it('leaves the split alone in a site of several pages, or one that has its own', async () => {
  expect((await firstDownloads({ game: GAME, about: 'alert();' })).game).not.toContain('triptych');
  const own = { codeSplitting: { groups: [{ name: 'mine', test: /create-engine/ }] } };
  expect((await firstDownloads({ game: GAME }, own)).game).toEqual(['mine']);
});

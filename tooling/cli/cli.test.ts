import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { triptych } from '../test-support/run-triptych.ts';

let here;

beforeEach(() => {
  const before = process.cwd();
  here = realpathSync(mkdtempSync(join(tmpdir(), 'triptych-cli-')));
  process.chdir(here);
  return () => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    process.chdir(before);
    rmSync(here, { recursive: true });
  };
});

/** Never opened: each command that names it fails first. */
const url = 'http://game.invalid/';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

it.each([
  [[], /Commands:\s+create/],
  [['-h'], /Commands:\s+create/],
  [['--version'], /^\d+\.\d+\.\d+$/],
  [['create', 'game', '--help'], /--engine <spec>/],
  [['create', '--help'], /Templates:\s+default .*\s+third-person /],
  [['profile', '--help'], /--budget <file>/],
])('answers %j, and writes nothing', async (args, text) => {
  expect(await triptych(...args)).toEqual({ status: 0, out: expect.stringMatching(text), error: '' });
  expect(readdirSync('.')).toEqual([]);
});

it.each([
  [['make'], /no command "make".*create/],
  [['constructor'], /no command "constructor"/],
  [['profile'], /Name one http or https URL/],
  [['profile', 'localhost:4173'], /Name one http or https URL/],
  [['profile', url, '--duration', '5s'], /--duration is "5s"/],
  [['profile', url, '--warm-up', ''], /--warm-up is ""/],
  [['profile', url, '--top', '1.5'], /whole number/],
  [['profile', url, '--size', '0x9'], /--size is "0x9"/],
  [['profile', url, '--out', '.'], /is a folder/],
  [['profile', url, '--budget', 'gone.json'], /gone\.json cannot be read/],
  [['create'], /Name one folder/],
  [['create', 'my', 'game'], /Name one folder/],
  [['create', 'game', '--engin', 'x'], /--engin[^]*triptych create --help/],
  [['create', 'game', '--engine'], /--engine[^]*triptych create --help/],
  [['create', 'game', '--template', 'racing'], /no template "racing".*default.*third-person/],
  [['create', 'game', '--template', 'constructor'], /no template "constructor"/],
  [['create', 'game', '--template', ''], /no template ""/],
  [['create', 'game', '--template'], /--template[^]*triptych create --help/],
  [['create', 'game', '--engine', ''], /--engine needs/],
  [['create', 'game', '--engine', 'gone.tgz'], /gone\.tgz, which does not exist/],
  [['create', 'game', '--engine', 'git+file:../gone'], /gone, which does not exist/],
])('refuses %j, says why, and writes nothing', async (args, text) => {
  expect(await triptych(...args)).toEqual({ status: 1, out: '', error: expect.stringMatching(text) });
  expect(readdirSync('.')).toEqual([]);
});

describe('create', () => {
  it('refuses a file, or a folder that is not empty, and leaves them alone', async () => {
    writeFileSync('.notes', 'mine');
    expect(await triptych('create', '.')).toMatchObject({
      status: 1,
      error: expect.stringMatching(/not empty.*notes/),
    });
    expect(await triptych('create', '.notes')).toMatchObject({
      status: 1,
      error: expect.stringContaining('is a file'),
    });
    expect(await triptych('create', '.notes/game')).toMatchObject({ status: 1 });
    expect([readdirSync('.'), readFileSync('.notes', 'utf8')]).toEqual([['.notes'], 'mine']);
  });

  it('writes into a repository that has no files yet, whose .git outlasts a failure too', async () => {
    mkdirSync('.git');
    writeFileSync('.git/HEAD', 'mine');
    vi.stubEnv('PATH', here);
    expect(await triptych('create', '.')).toMatchObject({ status: 1, error: expect.not.stringContaining('not empty') });
    expect(readdirSync('.')).toEqual(['.git']);
    expect(await triptych('create', '.', '--engine', '0.1.0')).toMatchObject({ status: 0 });
    expect([manifestOf('.').type, readFileSync('.git/HEAD', 'utf8')]).toEqual(['module', 'mine']);
  });

  it('leaves a folder as it was if the engine cannot be packed', async () => {
    vi.stubEnv('PATH', here);
    mkdirSync('empty');
    expect(await triptych('create', 'empty')).toMatchObject({ status: 1 });
    expect(await triptych('create', 'new/game')).toMatchObject({ status: 1 });
    expect(readdirSync('.', { recursive: true })).toEqual(['empty']);
  });

  it.each([
    ['My Game (2)', 'my-game-2'],
    ['games/ゲーム', 'game'],
    ['triptych-engine', 'game'],
  ])('gives the game in %s a name that npm accepts', async (folder, name) => {
    expect(await triptych('create', folder, '--engine', '0.1.0')).toMatchObject({ status: 0 });
    expect(manifestOf(folder).name).toBe(name);
  });

  it('writes the template that is named, with the files that all games have and no others', async () => {
    const filesOf = async (folder, ...args) => {
      expect(await triptych('create', folder, '--engine', '0.1.0', ...args)).toMatchObject({ status: 0 });
      return readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted();
    };
    const unnamed = await filesOf('a');
    expect(await filesOf('b', '--template', 'default')).toEqual(unnamed);
    expect(unnamed).toContain(join('src', 'island.ts'));

    const thirdPerson = await filesOf('c', '--template', 'third-person');
    const expected = ['package.json', 'vite.config.ts', join('src', 'sim.worker.ts'), join('public', 'level.glb')];
    expect(thirdPerson).toEqual(expect.arrayContaining(expected));
    expect(thirdPerson).not.toContain(join('src', 'island.ts'));
  });

  it('gives every dependency a version', async () => {
    await triptych('create', '.', '--engine', '0.1.0');
    const { dependencies, devDependencies } = manifestOf('.');
    expect(Object.keys({ ...dependencies, ...devDependencies })).toHaveLength(9);
  });

  it.each([
    ['engine.tgz', () => `file:${here}/engine.tgz`],
    ['file:engine.tgz', () => `file:${here}/engine.tgz`],
    ['./my checkout', () => `file:${here}/my checkout`],
    ['my checkout', () => `file:${here}/my checkout`],
    ['git+file:my checkout#main', () => `git+${pathToFileURL(here).href}/my%20checkout#main`],
    ['git+https://example.com/triptych.git#v1', () => 'git+https://example.com/triptych.git#v1'],
    ['https://example.com/engine.tgz', () => 'https://example.com/engine.tgz'],
    ['~0.1.0', () => '~0.1.0'],
    ['triptych-engine@0.1.0', () => '0.1.0'],
  ])('reads --engine %s from where it was typed', async (spec, dependency) => {
    mkdirSync('my checkout');
    writeFileSync('my checkout/package.json', '{}');
    writeFileSync('engine.tgz', '');
    await triptych('create', 'games/new', '--engine', spec);
    expect(manifestOf('games/new').dependencies['triptych-engine']).toBe(dependency());
    // Only a folder would be linked.
    expect(readdirSync('games/new').includes('.npmrc')).toBe(spec.endsWith('my checkout'));
  });
});

it('says how to get a browser to profile in, when the one that it finds does not start', async () => {
  writeFileSync('chromium', '');
  vi.stubEnv('CHROMIUM_PATH', join(here, 'chromium'));
  const error = expect.stringMatching(/chromium did not start.*npx playwright install chromium/);
  expect(await triptych('profile', url)).toEqual({ status: 1, out: '', error });
});

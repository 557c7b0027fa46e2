import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { headlinesBlock, toHeadlines } from '../e2e/bench/harness/headlines.ts';
import { pages, read, unsourcedBlocks, withFreshExamples } from '../scripts/doc-examples.js';
import { errorCodes } from '../shared/errors/codes.ts';

const engineFolders = ['main-thread', 'sim-worker', 'render-worker', 'shared'];
const folders = [...engineFolders, 'plugins', 'tooling', 'games', 'e2e', 'docs', 'scripts', '.ci'];

/** The names of files and folders that a page has in backticks. */
const pathsIn = (text) => Array.from(text.matchAll(/`([\w.-]+\/[\w./-]*|[\w.-]+\.ts)`/g), ([, path]) => path);

/** A page's headings, as GitHub writes them in a link. */
const anchorsOf = (page) =>
  Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(pages)('%s', (page) => {
  const text = read(page);

  it('shows its examples as their files are now (run `npm run docs` if not)', () => {
    expect(text).toBe(withFreshExamples(text));
    expect(unsourcedBlocks(text)).toEqual([]);
  });

  it('links only to files that exist', () => {
    const links = [...text.matchAll(/\]\(([^)#:]+)(#[^)]*)?\)/g)].map(([, path]) => join(dirname(page), path));
    expect(links.filter((path) => !existsSync(path))).toEqual([]);
  });

  it('links only to headings that exist', () => {
    const links = [...text.matchAll(/\]\(([^)#:]+\.md)?#([^)]+)\)/g)];
    const isBroken = ([, path, anchor]) => !anchorsOf(path ? join(dirname(page), path) : page).includes(anchor);
    expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
  });

  it('names only paths of the repository that exist', () => {
    // A page may also speak of a created game, whose files are the template's.
    const exists = (path) => existsSync(path) || existsSync(join('tooling/cli/templates/default', path));
    expect(pathsIn(text).filter((path) => folders.includes(path.split('/')[0]) && !exists(path))).toEqual([]);
  });
});

it('lists every folder of each thread in the architecture page, and nothing that the engine lacks', () => {
  const named = pathsIn(read('docs/architecture.md'));
  const threadFolders = engineFolders.flatMap((thread) =>
    readdirSync(thread, { withFileTypes: true }).filter((entry) => entry.isDirectory()),
  );
  expect(threadFolders.map(({ name }) => `${name}/`).filter((folder) => !named.includes(folder))).toEqual([]);

  const isInEngine = (path) => ['.', ...engineFolders].some((folder) => existsSync(join(folder, path)));
  expect(named.filter((path) => /(\/|\.ts)$/.test(path) && !isInEngine(path))).toEqual([]);
});

it('lists every page in the README', () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

it("takes the README's figures from the benchmark's file (run `BENCH_WRITE=1 npm run bench` if not)", () => {
  expect(headlinesBlock.exec(read('README.md'))[2]).toBe(toHeadlines(JSON.parse(read('e2e/bench/figures.json'))));
});

it('explains every error code, and no other', () => {
  const explained = [...read('docs/errors.md').matchAll(/^\| `([A-Z_]+)` /gm)].map(([, code]) => code);
  expect(explained.toSorted()).toEqual(errorCodes.toSorted());
});

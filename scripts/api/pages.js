import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.js';
import { readDeclarations } from './declarations.js';
import { rollUp } from './roll-up.js';

const NOTICE = '<!-- Written by `npm run api`. To change it, edit the declarations and their comments. -->';
const SUPPORTING = 'supporting-types.md';

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8');
/** @param {string} code */
const fenced = (code) => `\`\`\`\`typescript\n${code.trim()}\n\`\`\`\``;
/** @param {Iterable<string>} names */
const sorted = (names) => [...names].sort((a, b) => a.localeCompare(b, 'en'));
/** @param {string[]} parts */
const page = (parts) => `${[NOTICE, ...parts].join('\n\n')}\n`;

/** The API reference as Markdown, by file name: a page for each subpath in `exports`, and one for what they reach. */
export function apiPages() {
  /** @type {{ name: string, exports: Record<string, { default?: string, types: string }> }} */
  const manifest = JSON.parse(read('package.json'));
  const subpaths = Object.entries(manifest.exports)
    .filter(([subpath]) => subpath !== './package.json')
    .map(([subpath, target]) => ({
      title: manifest.name + subpath.slice(1),
      file: `${subpath.slice(2).replaceAll('/', '-') || 'main'}.md`,
      ...target,
    }));
  const modules = subpaths.filter((subpath) => subpath.default);
  const { declarations, exports, imports } = readDeclarations(rollUp(modules.map((module) => module.default ?? '')));

  /** @type {Map<string, { file: string, link: string }>} Where each declaration is printed, which is only once. */
  const homes = new Map();

  /**
   * @param {string} file
   * @param {Map<string, string>} names Headings, and the declarations under them.
   */
  function layOut(file, names) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    const sections = sorted(names.keys()).map((heading) => {
      const local = names.get(heading) ?? heading;
      // GitHub numbers the anchors of headings that differ only in case.
      const slug = heading.toLowerCase();
      const count = seen.get(slug) ?? 0;
      seen.set(slug, count + 1);
      const anchor = count > 0 ? `#${slug}-${count}` : `#${slug}`;
      if (!homes.has(local)) homes.set(local, { file, link: file + anchor });
      return { heading, local, anchor };
    });
    // Called once every declaration has its home.
    return () => [
      sections.map(({ heading, anchor }) => `[${heading}](${anchor})`).join(' ·\n'),
      ...sections.flatMap(({ heading, local }) => [`## ${heading}`, ...describe(local, file)]),
    ];
  }

  // The roll-up numbers names that clash. An export is shown by the name that it is imported by.
  const exportedAs = new Map(exports.flatMap((names) => [...names].map(([exported, local]) => [local, exported])));
  /** @param {string} code */
  const renamed = (code) => code.replaceAll(/\b\w+_\d+\b/g, (name) => exportedAs.get(name) ?? name);

  /** @param {string} name */
  const linkTo = (name) => `[${renamed(name)}](${homes.get(name)?.link})`;

  /**
   * @param {string} name
   * @param {string} file
   */
  function describe(name, file) {
    const declaration = declarations.get(name);
    if (!declaration) return [fenced(imports.filter((line) => line.split(/[^\w$]/).includes(name)).join('\n'))];
    if (homes.get(name)?.file !== file) return [`The same as ${linkTo(name)}.`];
    const uses = sorted(declaration.uses).filter((used) => used !== name && declarations.has(used));
    return [fenced(renamed(declaration.code)), ...(uses.length > 0 ? [`Uses ${uses.map(linkTo).join(', ')}.`] : [])];
  }

  const bodies = new Map(modules.map(({ file }, i) => [file, layOut(file, exports[i])]));
  const reached = [...declarations.keys()].filter((name) => !homes.has(name));
  const supporting = layOut(SUPPORTING, new Map(reached.map((name) => [name, name])));

  const pages = new Map(
    subpaths.map(({ title, file, types }) => [
      file,
      page([`# \`${title}\``, ...(bodies.get(file)?.() ?? [fenced(read(types))])]),
    ]),
  );
  pages.set(
    SUPPORTING,
    page([
      '# Supporting types',
      'The exports are made of these. They cannot be imported by name, but a change to one is a change to the API.',
      ...supporting(),
      '## From other packages',
      fenced(imports.join('\n')),
    ]),
  );
  pages.set(
    'README.md',
    page([
      '# API reference',
      'Every export of every subpath, as declared. A name that ends in `_2` shares its name with another declaration.',
      [...subpaths.map(({ title, file }) => `- [\`${title}\`](${file})`), `- [Supporting types](${SUPPORTING})`].join(
        '\n',
      ),
    ]),
  );
  return pages;
}

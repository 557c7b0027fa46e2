// Keeps the code in the docs the same as files that are compiled and run. A fenced block follows a comment that names
// its source, `<!-- from: path -->` or `<!-- from: path#region -->`, and `npm run docs` fills it in.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const sourcedBlock = /(<!-- from: ([^\s#]+)(?:#(\S+))? -->\n+```\w+\n)[^]*?(^```$)/gm;
const regionMark = /#(end)?region\b/;

export const pages = [
  'README.md',
  ...readdirSync(new URL('docs', root))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** @param {string} path */
export const read = (path) => readFileSync(new URL(path, root), 'utf8');

/**
 * @param {string} path
 * @param {string | undefined} region
 */
function excerpt(path, region) {
  let lines = read(path).trimEnd().split('\n');
  if (region) {
    const start = lines.findIndex((line) => new RegExp(`#region ${region}( |$)`).test(line));
    const length = lines.slice(start + 1).findIndex((line) => new RegExp(`#endregion ${region}( |$)`).test(line));
    if (start < 0 || length < 0) throw new Error(`${path} needs "#region ${region}" and "#endregion ${region}".`);
    lines = lines.slice(start + 1, start + 1 + length);
  }
  lines = lines.filter((line) => !regionMark.test(line));
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines
    .map((line) => line.slice(indent))
    .join('\n')
    .trim()}\n`;
}

/** @param {string} markdown */
export const withFreshExamples = (markdown) =>
  markdown.replace(sourcedBlock, (_, opening, path, region, closing) => opening + excerpt(path, region) + closing);

/**
 * The blocks of code that name no source.
 * @param {string} markdown
 */
export const unsourcedBlocks = (markdown) =>
  markdown.replace(sourcedBlock, '').match(/^```(ts|tsx|js|html|glsl|json)\n.*/gm) ?? [];

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const page of pages) {
    const fresh = withFreshExamples(read(page));
    if (fresh !== read(page)) writeFileSync(new URL(page, root), fresh);
  }
}

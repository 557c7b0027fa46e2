// Writes docs/api/ from the built package. With `--check` it writes nothing there, and fails if that would change it.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'oxfmt';
import { root } from '../run.js';
import { apiPages } from './pages.js';

const committed = join(root, 'docs/api');
const fresh = join(root, '.cache/api/pages');
const style = JSON.parse(readFileSync(join(root, '.oxfmtrc.json'), 'utf8'));

rmSync(fresh, { recursive: true, force: true });
mkdirSync(fresh, { recursive: true });
for (const [file, text] of apiPages()) writeFileSync(join(fresh, file), (await format(file, text, style)).code);

/** @param {string} folder */
function contents(folder) {
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  return JSON.stringify(files.map((file) => [file, readFileSync(join(folder, file), 'utf8').replaceAll('\r', '')]));
}

if (!process.argv.includes('--check')) {
  rmSync(committed, { recursive: true, force: true });
  cpSync(fresh, committed, { recursive: true });
} else if (contents(committed) !== contents(fresh)) {
  spawnSync('git', ['--no-pager', 'diff', '--no-index', committed, fresh], { stdio: 'inherit' });
  console.error('The public API is not what docs/api/ says. If the change is meant, run `npm run api` and commit it.');
  process.exitCode = 1;
}

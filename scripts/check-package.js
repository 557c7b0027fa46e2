// Packs the package, and checks its manifest, its types and the report of its API.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, runTool } from './run.js';

const folder = mkdtempSync(join(tmpdir(), 'triptych-pack-'));
process.once('exit', () => rmSync(folder, { recursive: true }));

// This builds `dist/`, by way of `prepare`.
run('npm', ['pack', '--loglevel=warn', '--pack-destination', folder], { shell: process.platform === 'win32' });
const tarball = join(folder, readdirSync(folder)[0]);

runTool('publint', 'publint', ['--strict', tarball]);
// The package is ES modules only, so `require` and TypeScript's old `node10` resolution do not count.
runTool('@arethetypeswrong/cli', 'attw', [
  tarball,
  '--profile',
  'esm-only',
  '--format',
  'table-flipped',
  '--no-summary',
]);
run(process.execPath, ['scripts/api/report.js', '--check']);

// Installs the dependencies unless they are there and current. It may import nothing but Node's own modules.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.js';

// Given a folder, it does so for the package there.
const cwd = join(root, process.argv[2] ?? '.');
// npm writes this file last, so an install that was cut short does not count.
const installed = join(cwd, 'node_modules/.package-lock.json');

if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(cwd, 'package-lock.json')).mtimeMs) {
  // Unlike `npm ci`, this leaves what is current in place. NODE_ENV=production would leave the tools out.
  const args = ['install', '--no-save', '--include=dev', '--no-audit', '--no-fund'];
  // On Windows npm is a batch file, which needs a shell.
  run('npm', args, { cwd, shell: process.platform === 'win32' });
}

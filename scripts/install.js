// Installs the dependencies unless they are there and current. It may import nothing but Node's own modules.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.js';

// npm writes this file last, so an install that was cut short does not count.
const installed = join(root, 'node_modules/.package-lock.json');

if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(root, 'package-lock.json')).mtimeMs) {
  // Unlike `npm ci`, this leaves what is current in place. NODE_ENV=production would leave the tools out.
  const args = ['install', '--no-save', '--include=dev', '--no-audit', '--no-fund'];
  // On Windows npm is a batch file, which needs a shell.
  run('npm', args, { shell: process.platform === 'win32' });
}

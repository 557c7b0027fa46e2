// npm runs `prepare` to pack the package or install it from git, which need `dist/`. It also runs it after an install
// in a checkout, which does not: there the tests and the games run on the source, and a type error must not stop them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.js';

const { npm_command: command = '', npm_config_local_prefix: project } = process.env;
const isOwnInstall = project === root && ['install', 'ci'].includes(command);

if (!isOwnInstall) {
  // A fresh clone has no compiler. The install that fetches it comes back here, and is let through.
  if (!existsSync(join(root, 'node_modules/typescript'))) await import('./install.js');
  await import('./build.js');
}

// npm runs `prepare` to pack the package or install it from git, which need `dist/`. It also runs it after an install
// in a checkout, which does not: there the tests and the games run on the source, and a type error must not stop them.
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { root } from './run.js';

const { npm_command: command = '', INIT_CWD: typedIn = '' } = process.env;
const isOwnInstall = ['install', 'ci'].includes(command) && (typedIn + sep).startsWith(root + sep);

// pnpm builds a git dependency by an install of its own, in a copy that has no .git.
if (!isOwnInstall || !existsSync(join(root, '.git'))) await import('./build.js');

// `triptych create` from a checkout. npm runs scripts in the root, but paths are meant from where they were typed.
import { join } from 'node:path';
import { root, run } from './run.js';

const cli = join(root, 'dist/tooling/cli/triptych.js');
run(process.execPath, [cli, 'create', ...process.argv.slice(2)], { cwd: process.env.INIT_CWD });

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { root, runTool } from './run.js';

// tsc never deletes, so the output of a renamed file would otherwise be published.
rmSync(join(root, 'dist'), { recursive: true, force: true });
runTool('typescript', 'tsc', ['--build', '--force', 'tsconfig.build.json']);

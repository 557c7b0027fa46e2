// Runs every script that makes models, images and sounds. Arguments narrow that to the files whose names start with one.
import { runnerImport } from 'vite';

const scripts = [
  './games/space-console/scripts/make-assets.ts',
  './games/outpost/scripts/make-assets.ts',
  './scripts/template-assets/make-assets.ts',
];

// The scripts import the engine by its name. This has them run on its source, which needs no build.
const resolve = { conditions: ['triptych-source'] };

for (const script of scripts) await runnerImport(script, { environments: { inline: { resolve } } });

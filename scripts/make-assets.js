// Runs every script that makes models, images and sounds. Arguments narrow that to the files whose names start with one.
import { runnerImport } from 'vite';

const scripts = [
  './games/space-console/scripts/make-assets.ts',
  './games/outpost/scripts/make-assets.ts',
  './scripts/template-assets/make-assets.ts',
];

for (const script of scripts) await runnerImport(script, { resolve: { conditions: ['triptych-source', 'node'] } });

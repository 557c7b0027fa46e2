import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

export interface EngineManifest {
  name: string;
  version: string;
  files: string[];
  engines: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

const manifestPath = createRequire(import.meta.url).resolve('triptych-engine/package.json');

/** The copy of the package that is running: a checkout, or a folder in `node_modules`. */
export const engineFolder = dirname(manifestPath);

export function readEngineManifest(): EngineManifest {
  return JSON.parse(readFileSync(manifestPath, 'utf8')) as EngineManifest;
}

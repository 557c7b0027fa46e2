import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { fail } from '../../../shared/errors/triptych-error.ts';

/**
 * Turns `--engine` into a dependency for the game's package.json. A path was typed from the working directory, but npm
 * would read it from the game's, so it is made absolute. Anything else is for npm to judge.
 */
export function resolveEngineSpec(spec: string): string {
  if (!spec.trim()) fail('BAD_ARGUMENT', '--engine needs a tarball, a folder, a git URL or a version.');
  const git = /^git\+(file:[^#]*)(#.*)?$/.exec(spec);
  if (git) return `git+${pathToFileURL(locate(git[1])).href}${git[2] ?? ''}`;
  return isPath(spec) ? `file:${locate(spec).replaceAll(sep, '/')}` : spec.replace(/^triptych-engine@/, '');
}

function isPath(spec: string): boolean {
  if (isAbsolute(spec) || /^(file:|\.|~[\\/])/.test(spec)) return true;
  return !spec.includes(':') && (/\.(tgz|tar|tar\.gz)$/.test(spec) || existsSync(join(spec, 'package.json')));
}

function locate(spec: string): string {
  const typed = spec.startsWith('file:///') ? fileURLToPath(spec) : spec.replace(/^file:(\/\/)?/, '');
  const path = resolve(typed.replace(/^~(?=[\\/])/, homedir));
  if (!existsSync(path)) fail('BAD_ARGUMENT', `--engine names ${path}, which does not exist.`);
  return path;
}

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../../shared/errors/triptych-error.ts';
import { engineFolder, readEngineManifest } from '../engine-package.ts';

/**
 * Packs the running copy of the engine into the game's `vendor/`, and returns the dependency on it. No registry has the
 * package, and a path out of the game would break on any other machine, a host's build server included.
 */
export function vendorEngine(game: string): string {
  const manifest = readEngineManifest();
  const tarball = `${manifest.name}-${manifest.version}.tgz`;
  const vendor = join(game, 'vendor');
  mkdirSync(vendor);

  // A copy is packed, with no scripts: `prepare` builds from sources that an installed package does not have.
  const copy = mkdtempSync(join(vendor, 'package-'));
  for (const entry of [...manifest.files, 'README.md', 'LICENSE']) {
    cpSync(join(engineFolder, entry), join(copy, entry), { recursive: true });
  }
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));

  // On Windows npm is a batch file, which needs a shell.
  const packed = spawnSync('npm', ['pack'], { cwd: copy, encoding: 'utf8', shell: process.platform === 'win32' });
  if (packed.status !== 0) {
    const reason = packed.error?.message ?? packed.stderr.trim();
    fail('BAD_ARGUMENT', `npm could not pack the engine, so name a build of it with --engine.\n${reason}`);
  }
  renameSync(join(copy, tarball), join(vendor, tarball));
  rmSync(copy, { recursive: true });
  return `file:vendor/${tarball}`;
}

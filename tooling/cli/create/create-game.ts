import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fail } from '../../../shared/errors/triptych-error.ts';
import { resolveEngineSpec } from './engine-spec.ts';
import { projectFiles } from './project-files.ts';
import { copyTemplate, type TemplateName } from './templates.ts';
import { vendorEngine } from './vendor-engine.ts';

/** Writes a template into `path`. If that fails, the folder is left as it was. */
export function createGame(path: string, template: TemplateName, engineSpec?: string): void {
  const folder = resolve(path);
  refuseIfUsed(folder);
  const engine = engineSpec === undefined ? undefined : resolveEngineSpec(engineSpec);

  const made = mkdirSync(folder, { recursive: true });
  try {
    copyTemplate(template, folder);
    for (const [name, text] of Object.entries(projectFiles(basename(folder), engine ?? vendorEngine(folder)))) {
      writeFileSync(join(folder, name), text);
    }
  } catch (error) {
    const written = made ? [made] : contentsOf(folder).map((name) => join(folder, name));
    for (const entry of written) rmSync(entry, { recursive: true, force: true });
    throw error;
  }
}

/** A repository with no files yet counts as empty, and its `.git` is never touched. */
const contentsOf = (folder: string): string[] => readdirSync(folder).filter((name) => name !== '.git');

function refuseIfUsed(folder: string): void {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) fail('BAD_ARGUMENT', `${folder} is a file. Name a new or empty folder.`);
  const [first] = contentsOf(folder);
  if (first) fail('BAD_ARGUMENT', `${folder} is not empty: it holds ${first}. Name a new or empty folder.`);
}

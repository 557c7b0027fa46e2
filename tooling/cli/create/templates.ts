import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fail, listNames } from '../../../shared/errors/triptych-error.ts';
import { engineFolder } from '../engine-package.ts';

/** What each folder in `templates/` holds. */
export const templates = {
  default: 'Gems to collect against the clock, with no files to load.',
  'third-person': 'A character that runs and jumps through a glTF level, with physics.',
};

export type TemplateName = keyof typeof templates;

/** The files that are the same in every game. Only the default template has them. */
const commonFiles = ['playwright.config.ts', 'vite.config.ts', 'src/sim.worker.ts'];

export function toTemplateName(name: string): TemplateName {
  if (Object.hasOwn(templates, name)) return name as TemplateName;
  fail('BAD_ARGUMENT', `There is no template "${name}". The templates are: ${listNames(Object.keys(templates))}.`);
}

export function copyTemplate(name: TemplateName, game: string): void {
  const folder = join(engineFolder, 'tooling/cli/templates');
  for (const file of commonFiles) cpSync(join(folder, 'default', file), join(game, file));
  cpSync(join(folder, name), game, { recursive: true });
}

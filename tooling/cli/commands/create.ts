import { parseArgs } from 'node:util';
import { fail } from '../../../shared/errors/triptych-error.ts';
import { createGame } from '../create/create-game.ts';
import { templates, toTemplateName } from '../create/templates.ts';

const options = { template: { type: 'string', default: 'default' }, engine: { type: 'string' } } as const;

export const help = `Usage: triptych create <dir> [--template <name>] [--engine <spec>]

Writes a small game, with its tests, into a folder that is new or empty.

Options:
  --template <name>  The game to start from.
  --engine <spec>    The build of triptych-engine to depend on: a tarball, a folder, a git URL or a version.
                     By default the copy that runs this command is packed into the game's vendor/ folder.

Templates:
${Object.entries(templates)
  .map(([name, summary]) => `  ${name.padEnd(19)}${summary}`)
  .join('\n')}`;

export function run(args: string[]): void {
  const { positionals, values } = parseArgs({ args, allowPositionals: true, options });
  const [folder] = positionals;
  if (!folder || positionals.length > 1) fail('BAD_ARGUMENT', 'Name one folder, as in `triptych create my-game`.');

  createGame(folder, toTemplateName(values.template), values.engine);
  console.log(`Created a game in ${folder}. To play it:

  cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}
  npm install
  npm run dev`);
}

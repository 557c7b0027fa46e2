import { codeOf, fail, listNames } from '../../shared/errors/triptych-error.ts';
import type { Command } from './command.ts';
import { readEngineManifest } from './engine-package.ts';

/** Each is loaded when it is named, so that none needs another's dependencies. */
const commands = new Map<string, { summary: string; load(): Promise<Command> }>([
  ['create', { summary: 'Write a new game into an empty folder', load: () => import('./commands/create.ts') }],
  ['bake', { summary: "Write a level's navigation mesh", load: () => import('./commands/bake.ts') }],
  ['profile', { summary: 'Time a game in Chromium, and write its trace', load: () => import('./commands/profile.ts') }],
]);

const help = `Usage: triptych <command> [options]

Commands:
${[...commands].map(([name, { summary }]) => `  ${name.padEnd(15)}${summary}`).join('\n')}

Options:
  -h, --help     Show this, or a command's own help
  -v, --version  Show the engine's version`;

const asksForHelp = (arg: string) => arg === '--help' || arg === '-h';

/** Runs a command line, and resolves to its exit status. */
export async function runCli([name = '--help', ...args]: string[]): Promise<number> {
  try {
    if (asksForHelp(name)) console.log(help);
    else if (name === '--version' || name === '-v') console.log(readEngineManifest().version);
    else {
      const command = await (commands.get(name) ?? unknown(name)).load();
      if (args.some(asksForHelp)) console.log(command.help);
      else await command.run(args);
    }
    return 0;
  } catch (error) {
    // The engine's errors, the file system's and those of `parseArgs` have codes. Any other is a bug, and needs its stack.
    const code = codeOf(error);
    if (!code) throw error;
    const { message } = error as Error;
    const hint = code.startsWith('ERR_PARSE_ARGS') ? `\nSee \`triptych ${name} --help\`.` : '';
    console.error(`triptych: ${message}${hint}`);
    return 1;
  }
}

function unknown(name: string): never {
  fail('BAD_ARGUMENT', `There is no command "${name}". The commands are: ${listNames(commands.keys())}.`);
}

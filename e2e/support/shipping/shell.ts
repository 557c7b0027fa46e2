import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect } from '@playwright/test';

/** What npm, Vite and Playwright have set for this run, and a user's terminal would not have. */
const INHERITED =
  /^(npm_(?!config_)|npm_config_local_prefix|INIT_CWD|NODE_ENV|PW|TEST_|FORCE_COLOR|GIT_(?!CONFIG|EXEC))/;

function userEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !INHERITED.test(name));
  const folders = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(kept),
    PATH: folders.join(delimiter),
    NO_COLOR: '1',
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
  };
}

function launch(cwd: string, [program, ...args]: string[], detached: boolean) {
  const child = spawn(program, args, { cwd, env: userEnvironment(), detached, stdio: ['ignore', 'pipe', 'pipe'] });
  let text = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (text += chunk));
  return { child, closed: once(child, 'close'), output: () => stripVTControlCharacters(text) };
}

/** Runs a command as a user would, and gives what it printed. It rejects with that if the command fails. */
export async function run(cwd: string, ...command: string[]): Promise<string> {
  const { closed, output } = launch(cwd, command, false);
  const [status] = await closed;
  if (status !== 0) throw new Error(`\`${command.join(' ')}\` ended with ${status}:\n${output()}`);
  return output();
}

/** Starts a server, and waits until it has printed something that matches `ready`. */
export async function start(cwd: string, command: string[], ready: RegExp) {
  // In a process group of its own, since npm does not pass a signal on through its shell.
  const { child, closed, output } = launch(cwd, command, true);
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid!);
  process.once('exit', kill);
  await expect.poll(output, { intervals: [50] }).toMatch(ready);
  return {
    match: ready.exec(output())![0],
    output,
    async stop() {
      process.off('exit', kill);
      kill();
      await closed;
    },
  };
}

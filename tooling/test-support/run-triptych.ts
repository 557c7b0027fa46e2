import { runCli } from '../cli/run-cli.ts';

/** Runs the command line in this process, and gives its exit status and what it printed. */
export async function triptych(...args: string[]) {
  const { log, error } = console;
  const lines = { out: [] as string[], error: [] as string[] };
  console.log = (text: string) => void lines.out.push(text);
  console.error = (text: string) => void lines.error.push(text);
  try {
    return { status: await runCli(args), out: lines.out.join('\n'), error: lines.error.join('\n') };
  } finally {
    Object.assign(console, { log, error });
  }
}

import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { codeOf, fail } from '../../../shared/errors/triptych-error.ts';
import { formatTrace, threads } from '../../../shared/profiling/trace.ts';
import { checkNames, findOverruns, readBudget } from '../profile/budget.ts';
import { formatCosts, sumUp } from '../profile/costs.ts';

export const help = `Usage: triptych profile <url> [options]

Runs a game from \`vite build --mode profile\` in Chromium, writes a trace of its three threads for
https://ui.perfetto.dev, and prints its costliest Systems.

Options:
  --duration <s>   How long to measure for: 10 seconds by default
  --warm-up <s>    How long to let it run first: 2 seconds. The trace has this too, and the figures do not.
  --out <file>     Where to write the trace: triptych-trace.json
  --budget <file>  Exit with status 1 unless the game stays under these milliseconds a call, as in
                   { "tick": { "p95": 8 }, "frame": { "mean": 4 }, "systems": { "walk": { "mean": 0.5 } } }
  --top <n>        How many Systems to print: 10
  --size <WxH>     The size of the page: 640x360
  --gpu            Draw on the GPU. Otherwise it draws in software, with or without one.
  --engine <n>     Which engine, on a page that makes several: 1
  --timeout <s>    How long the game may take to start: 30 seconds

It needs @playwright/test, and Chromium from CHROMIUM_PATH, the PATH or \`npx playwright install chromium\`.`;

const options = {
  duration: { type: 'string', default: '10' },
  'warm-up': { type: 'string', default: '2' },
  out: { type: 'string', default: 'triptych-trace.json' },
  budget: { type: 'string' },
  top: { type: 'string', default: '10' },
  size: { type: 'string', default: '640x360' },
  gpu: { type: 'boolean', default: false },
  engine: { type: 'string', default: '1' },
  timeout: { type: 'string', default: '30' },
} as const;

export async function run(args: string[]): Promise<void> {
  const { positionals, values } = parseArgs({ args, allowPositionals: true, options });
  const settings = {
    url: toUrl(positionals),
    duration: toNumber('duration', values.duration, 0.01, 600),
    warmUp: toNumber('warm-up', values['warm-up'], 0, 600),
    timeout: toNumber('timeout', values.timeout, 0.01, 600),
    engine: toNumber('engine', values.engine, 1, 100, true),
    viewport: toViewport(values.size),
    gpu: values.gpu,
  };
  const top = toNumber('top', values.top, 1, 10_000, true);
  const budget = values.budget === undefined ? undefined : readBudget(values.budget);
  const out = resolve(values.out);
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory())
    fail('BAD_ARGUMENT', `--out needs a file, but ${out} is a folder.`);
  if (budget && resolve(budget.path) === out) fail('BAD_ARGUMENT', '--out would write the trace over the budget.');

  const { recordProfile } = await loadRecorder();
  const { profile, measuredFrom, errors, failure } = await recordProfile({
    ...settings,
    onStart: (systems) => budget && checkNames(budget, systems),
  });
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, formatTrace(profile));

  const costs = sumUp(profile, measuredFrom);
  if (!failure) console.log(`${formatCosts(costs, top)}\n`);
  console.log(`Wrote ${values.out}. Open it at https://ui.perfetto.dev.`);
  for (const error of errors) console.error(`The game reported an error: ${error}`);
  for (const thread of threads) {
    const { dropped } = profile[thread];
    if (dropped > 0) console.error(`The ${thread} thread had no room for ${dropped} spans, so the trace has gaps.`);
  }
  if (failure) fail('PROFILE_FAILED', failure);
  if (!budget) return;
  const overruns = findOverruns(budget, costs);
  if (overruns.length > 0) fail('LIMIT_EXCEEDED', [`Over the budget in ${budget.path}:`, ...overruns].join('\n  '));
  console.log(`Within the budget in ${budget.path}.`);
}

/** Playwright is an optional peer, and `--help` must work without it. */
function loadRecorder() {
  return import('../../playwright/record-profile.ts').catch((thrown: unknown) => {
    if (codeOf(thrown) !== 'ERR_MODULE_NOT_FOUND') throw thrown;
    fail('PROFILE_FAILED', 'Profiling needs Playwright. Run `npm install --save-dev @playwright/test`.', thrown);
  });
}

function toUrl(positionals: string[]): string {
  const [url = ''] = positionals;
  if (positionals.length === 1 && /^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  fail('BAD_ARGUMENT', 'Name one http or https URL, as in `triptych profile http://localhost:4173/`.');
}

function toNumber(option: string, text: string, min: number, max: number, whole = false): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  fail('BAD_ARGUMENT', `--${option} is "${text}". Give a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`);
}

function toViewport(text: string): { width: number; height: number } {
  const size = /^([1-9]\d{0,3})x([1-9]\d{0,3})$/i.exec(text);
  if (!size) fail('BAD_ARGUMENT', `--size is "${text}". Give a width and a height in pixels, such as 1280x720.`);
  return { width: Number(size[1]), height: Number(size[2]) };
}

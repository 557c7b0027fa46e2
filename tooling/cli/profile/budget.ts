import { readFileSync } from 'node:fs';
import { isRecord } from '../../../shared/components/describe-value.ts';
import { fail, listNames } from '../../../shared/errors/triptych-error.ts';
import { publishing, type Costs, type Figures } from './costs.ts';

const measures = ['mean', 'p95'] as const;
const everyOther = '*';

/** Milliseconds a call to stay under. */
type Limits = Partial<Record<(typeof measures)[number], number>>;

export interface Budget {
  path: string;
  tick?: Limits;
  frame?: Limits;
  systems: Map<string, Limits>;
}

/** It is written by hand, and a limit that was passed over in silence would guard nothing. So anything odd is an error. */
export function readBudget(path: string): Budget {
  const refuse = (problem: string): never => fail('BAD_ARGUMENT', `The budget ${path} ${problem}`);

  function entriesOf(value: unknown, where: string, known?: readonly string[]): Map<string, unknown> {
    const example = `such as { "${known?.[0] ?? 'walk'}": … }`;
    if (!isRecord(value)) {
      refuse(`has ${JSON.stringify(value)} ${where}, where it needs an object ${example}.`);
    }
    const entries = new Map(Object.entries(value as object));
    if (entries.size === 0) refuse(`sets no limit ${where}. It needs one, ${example}.`);
    const odd = known && [...entries.keys()].find((key) => !known.includes(key));
    if (odd !== undefined) refuse(`has the key "${odd}" ${where}. The keys there are: ${listNames(known!)}.`);
    return entries;
  }

  function limitsOf(value: unknown, name: string): Limits {
    const limits = entriesOf(value, `in "${name}"`, measures);
    for (const [measure, limit] of limits) {
      if (typeof limit === 'number' && limit >= 0) continue;
      refuse(`has ${JSON.stringify(limit)} as "${measure}" of "${name}". Give milliseconds as a number, such as 0.5.`);
    }
    return Object.fromEntries(limits);
  }

  let text = '';
  let json: unknown;
  try {
    const bytes = readFileSync(path);
    // Windows PowerShell writes UTF-16. The decoder drops a byte order mark.
    text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
    json = JSON.parse(text);
  } catch (thrown) {
    refuse(`${thrown instanceof SyntaxError ? 'is not JSON' : 'cannot be read'}: ${(thrown as Error).message}`);
  }
  const repeated = findRepeatedKey(text);
  if (repeated !== undefined) refuse(`has the key "${repeated}" twice in one object. Keep one.`);

  const top = entriesOf(json, 'at its top', ['tick', 'frame', 'systems']);
  const systems = top.has('systems') ? [...entriesOf(top.get('systems'), 'in "systems"')] : [];
  const [tick, frame] = ['tick', 'frame'].map((key) => (top.has(key) ? limitsOf(top.get(key), key) : undefined));
  return { path, tick, frame, systems: new Map(systems.map(([name, value]) => [name, limitsOf(value, name)])) };
}

/** `JSON.parse` keeps the last of two, and says nothing. */
function findRepeatedKey(json: string): string | undefined {
  const open: Set<string>[] = [];
  for (const [token, text, colon] of json.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon) {
      const key = JSON.parse(text) as string;
      if (open.at(-1)!.has(key)) return key;
      open.at(-1)!.add(key);
    }
  }
  return undefined;
}

export function checkNames({ path, systems }: Budget, inGame: string[]): void {
  const known = new Set([...inGame, ...publishing]);
  const odd = [...systems.keys()].find((name) => name !== everyOther && !known.has(name));
  if (odd === undefined) return;
  fail('BAD_ARGUMENT', `The budget ${path} names a System "${odd}", but the game's are: ${listNames(known)}.`);
}

/** Returns a line for each limit that was not kept, or that could not be checked. */
export function findOverruns(budget: Budget, costs: Costs): string[] {
  function check(name: string, limits: Limits | undefined, figures: Figures | undefined): string[] {
    if (!limits) return [];
    if (!figures) return [`${name} never ran, so its limit could not be checked`];
    return measures
      .filter((measure) => figures[measure] >= (limits[measure] ?? Infinity))
      .map(
        (measure) => `${name}: ${measure} is ${figures[measure].toFixed(3)} ms, and must be under ${limits[measure]}`,
      );
  }

  const names = new Set([...costs.systems.keys(), ...budget.systems.keys()].filter((name) => name !== everyOther));
  return [
    ...check('tick', budget.tick, costs.tick),
    ...check('frame', budget.frame, costs.frame),
    ...[...names].flatMap((name) =>
      check(`System "${name}"`, budget.systems.get(name) ?? budget.systems.get(everyOther), costs.systems.get(name)),
    ),
  ];
}

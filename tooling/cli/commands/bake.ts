import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fail } from '../../../shared/errors/triptych-error.ts';
import { bakeLevel } from '../../bake/bake-level.ts';

export const help = `Usage: triptych bake <level.glb> [options]

Writes the navigation mesh of a glTF level. Lengths are in metres.

Options:
  --out <file>           Where to write it. By default it goes beside the level, as level.navmesh.
  --only <nodes>         Bake only these nodes and those under them: a name, a custom property such as "solid",
                         or one with its value, such as "kind=floor". It can be given more than once.
  --except <nodes>       Leave these out, such as doors and what else moves.
  --radius <m>           How far agents keep from walls (0.35)
  --height <m>           The headroom that they need (1.8)
  --step-height <m>      The highest step that they climb (0.35)
  --max-slope <degrees>  The steepest slope that they climb (45)
  --cell-size <m>        Smaller is truer to the level, and slower to bake (half the radius)`;

const [text, list] = [{ type: 'string' }, { type: 'string', multiple: true }] as const;
const numbers = { radius: text, height: text, 'step-height': text, 'max-slope': text, 'cell-size': text };

export async function run(args: string[]): Promise<void> {
  const options = { out: text, only: list, except: list, ...numbers };
  const { positionals, values } = parseArgs({ args, allowPositionals: true, options });
  const [level] = positionals;
  if (!level || positionals.length > 1) fail('BAD_ARGUMENT', 'Name one level, as in `triptych bake public/level.glb`.');
  const { out = `${level.slice(0, level.length - extname(level).length)}.navmesh`, only, except } = values;
  if (resolve(out) === resolve(level)) fail('BAD_ARGUMENT', `--out would overwrite the level, ${level}.`);

  function number(name: keyof typeof numbers): number | undefined {
    const given = values[name];
    if (given === undefined) return undefined;
    return given.trim() && Number.isFinite(+given)
      ? +given
      : fail('BAD_ARGUMENT', `--${name} must be a number, not "${given}".`);
  }

  const degrees = number('max-slope') ?? 45;
  if (degrees < 0 || degrees > 85) fail('BAD_ARGUMENT', `--max-slope must be from 0 to 85 degrees, not ${degrees}.`);
  const bytes = await bakeLevel(level, {
    ...{ only, except, radius: number('radius'), height: number('height'), stepHeight: number('step-height') },
    ...{ maxSlope: (degrees / 180) * Math.PI, cellSize: number('cell-size') },
  });
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, bytes);
  console.log(`Wrote ${out} (${Math.ceil(bytes.length / 1000)} kB).`);
}

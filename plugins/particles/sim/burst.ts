import { toHex, type Vec3 } from 'triptych-engine/shared';
import { Placement } from '../sections.ts';
import type { BurstOptions } from './api.ts';
import { check, color, extent, particleCount, point, refuse } from './checks.ts';
import { Row } from './emission-list.ts';
import type { ParticleState } from './state.ts';

const optionNames: readonly string[] = ['direction', 'to', 'count', 'scale', 'tint'] satisfies (keyof BurstOptions)[];

export function burst(state: ParticleState, effect: string, from: Readonly<Vec3>, options?: BurstOptions): void {
  const list = state.listOf(effect);
  for (const name in options) {
    if (optionNames.includes(name)) continue;
    refuse('BAD_ARGUMENT', `A burst has no option \`${name}\`. Known: ${optionNames.join(', ')}.`);
  }
  const { direction, to, count = list.effect.count, scale = 1, tint = 0xffffff } = options ?? {};
  check(from, point, "A burst's point", 'BAD_ARGUMENT');
  if (direction !== undefined) check(direction, point, "A burst's `direction`", 'BAD_ARGUMENT');
  if (to !== undefined) check(to, point, "A burst's `to`", 'BAD_ARGUMENT');
  check(count, particleCount, "A burst's `count`", 'BAD_ARGUMENT');
  check(scale, extent, "A burst's `scale`", 'BAD_ARGUMENT');
  check(tint, color, "A burst's `tint`", 'BAD_ARGUMENT');
  const hex = toHex(tint, "A burst's `tint`");

  const seed = state.nextSeed();
  const at = count > 0 ? state.add(list) : -1;
  if (at < 0) return;
  const { rows } = list;
  rows[at + Row.seed] = seed;
  rows[at + Row.entity] = 0;
  rows[at + Row.placement] = to ? Placement.alongLine : Placement.atBirth;
  rows[at + Row.start] = state.now;
  rows[at + Row.interval] = 0;
  rows[at + Row.startPhase] = 0;
  rows[at + Row.endPhase] = count;
  rows[at + Row.scale] = scale;
  rows[at + Row.tint] = hex;

  const end = to ?? from;
  const x = direction ? direction.x : end.x - from.x;
  const y = direction ? direction.y : end.y - from.y;
  const z = direction ? direction.z : end.z - from.z;
  writePose(rows, at + Row.from, from, x, y, z);
  writePose(rows, at + Row.to, end, x, y, z);
}

/** The rotation is the shortest turn from +Y to a direction, or none if that has no length. */
function writePose(rows: Float64Array, at: number, position: Readonly<Vec3>, x: number, y: number, z: number): void {
  rows[at] = position.x;
  rows[at + 1] = position.y;
  rows[at + 2] = position.z;

  const w = Math.sqrt(x * x + y * y + z * z) + y;
  const length = Math.sqrt(x * x + z * z + w * w);
  // That leaves straight down, to which any half turn leads, and no direction.
  const isAlongY = length === 0;
  rows[at + 3] = isAlongY ? +(y < 0) : z / length;
  rows[at + 4] = 0;
  rows[at + 5] = isAlongY ? 0 : -x / length;
  rows[at + 6] = isAlongY ? +(y >= 0) : w / length;
}

/** Checks a game's effects, and fills in their defaults. */
import { toHex } from 'triptych-engine/shared';
import type { Effect, EffectShape, Effects } from '../effect.ts';
import { maxCurveLength, type PlainEffect } from '../sections.ts';
import {
  amount,
  between,
  check,
  color,
  extent,
  isRecord,
  maxParticles,
  particleCount,
  refuse,
  whole,
  type Rule,
} from './checks.ts';

const isListOf = (rule: Rule, value: unknown, min: number, max = min): value is unknown[] =>
  Array.isArray(value) && value.length >= min && value.length <= max && value.findIndex((v) => !rule.accepts(v)) < 0;

const range = (rule: Rule): Rule => ({
  expected: `${rule.expected}, or [min, max] of two such`,
  accepts: (value) => rule.accepts(value) || (isListOf(rule, value, 2) && Number(value[0]) <= Number(value[1])),
});

const curve = (rule: Rule): Rule => ({
  expected: `${rule.expected}, or a list of 1 to ${maxCurveLength} such`,
  accepts: (value) => rule.accepts(value) || isListOf(rule, value, 1, maxCurveLength),
});

const oneOf = (...choices: unknown[]): Rule => ({
  expected: `one of ${choices.join(', ')}`,
  accepts: (value) => choices.includes(value),
});

const optional = (rule: Rule): Rule => ({ ...rule, accepts: (value) => value === undefined || rule.accepts(value) });

const record: Rule = { expected: 'an object', accepts: isRecord };
const text: Rule = { expected: 'a name', accepts: (value) => typeof value === 'string' && value.trim() !== '' };
const flag = oneOf(true, false);

const effectRules: Record<keyof Effect, Rule> = {
  rate: between(0, maxParticles),
  count: particleCount,
  prewarm: flag,
  shape: record,
  space: oneOf('world', 'local'),
  life: range(between(0.001, 3600)),
  speed: range(amount),
  size: range(extent),
  spin: range(amount),
  gravity: {
    expected: `${amount.expected}, or [x, y, z] of three such`,
    accepts: (value) => amount.accepts(value) || isListOf(amount, value, 3),
  },
  drag: extent,
  color: curve(color),
  intensity: curve(between(0, 1000)),
  opacity: curve(between(0, 1)),
  sizeOverLife: curve(extent),
  stretch: extent,
  beam: flag,
  texture: text,
  sheet: record,
  blending: oneOf('normal', 'additive'),
  layers: text,
};

const shapeRules: Record<EffectShape['type'], Record<string, Rule>> = {
  point: {},
  sphere: { radius: extent },
  hemisphere: { radius: extent },
  cone: { angle: { ...between(0, Math.PI), expected: 'from 0 to π, in radians' }, radius: optional(extent) },
  ring: { radius: extent },
  disc: { radius: extent },
  box: { size: { expected: `[x, y, z], each ${extent.expected}`, accepts: (value) => isListOf(extent, value, 3) } },
  line: { length: extent },
};

const shapeType = oneOf(...Object.keys(shapeRules));
const sheetRules = { columns: whole(1, 256), rows: whole(1, 256), frame: optional(oneOf('life', 'random')) };

function checkEffect(name: string, effect: Effect): void {
  const label = (field: string): string => `The \`${field}\` of effect "${name}"`;

  function checkFields(value: object, rules: Record<string, Rule>, prefix = ''): void {
    const unknown = Object.keys(value).find((field) => !Object.hasOwn(rules, field));
    if (unknown !== undefined) {
      const known = Object.keys(rules).join(', ');
      refuse('BAD_VALUE', `Effect "${name}" has an unknown field \`${prefix}${unknown}\`. Known: ${known}.`);
    }
    for (const [field, rule] of Object.entries(rules)) {
      check(Reflect.get(value, field), prefix ? rule : optional(rule), label(prefix + field));
    }
  }

  check(effect, record, `Effect "${name}"`);
  checkFields(effect, effectRules);
  const { shape, sheet, texture } = effect;
  if (shape) {
    check(shape.type, shapeType, label('shape.type'));
    checkFields(shape, { type: shapeType, ...shapeRules[shape.type] }, 'shape.');
  }
  if (sheet) {
    checkFields(sheet, sheetRules, 'sheet.');
    if (!texture) refuse('BAD_VALUE', `Effect "${name}" has a \`sheet\`, but no \`texture\` to cut it from.`);
  }
}

const toRange = (value: number | readonly [number, number]): [number, number] =>
  typeof value === 'number' ? [value, value] : [...value];

function toPlain(name: string, effect: Effect): PlainEffect {
  checkEffect(name, effect);
  const { gravity = 0 } = effect;
  return {
    name,
    rate: effect.rate ?? 20,
    count: effect.count ?? 20,
    prewarm: effect.prewarm ?? false,
    shape: structuredClone(effect.shape) ?? { type: 'point' },
    space: effect.space ?? 'world',
    life: toRange(effect.life ?? 1),
    speed: toRange(effect.speed ?? 1),
    size: toRange(effect.size ?? 0.2),
    spin: toRange(effect.spin ?? 0),
    spins: effect.spin !== undefined,
    gravity: typeof gravity === 'number' ? [0, -gravity, 0] : [...gravity],
    drag: effect.drag ?? 0,
    color: [effect.color ?? 0xffffff].flat().map((one) => toHex(one, `The \`color\` of effect "${name}"`)),
    intensity: [effect.intensity ?? 1].flat(),
    opacity: [effect.opacity ?? [1, 0]].flat(),
    sizeOverLife: [effect.sizeOverLife ?? 1].flat(),
    stretch: effect.stretch ?? 0,
    beam: effect.beam ?? false,
    texture: effect.texture,
    sheet: { columns: 1, rows: 1, ...effect.sheet },
    blending: effect.blending ?? 'normal',
    layers: effect.layers ?? 'default',
  };
}

export function toPlainEffects(effects: Effects): PlainEffect[] {
  check(effects, { ...record, expected: 'an object of effects by name' }, 'What `particles.with` gets', 'BAD_ARGUMENT');
  return Object.entries(effects).map(([name, effect]) => toPlain(name, effect));
}

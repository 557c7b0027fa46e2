/** The plugin's limits, and the rules by which it checks what it is given. */
import { TriptychError, type ErrorCode } from 'triptych-engine/shared';

/** The most particles of one effect that are drawn at once, and so the most in a burst or in a second. */
export const maxParticles = 1_000_000;
/** The most emissions that one effect keeps at once. */
export const maxEmissions = 16_384;
/** The most that a position, size, speed or other amount may be. */
const maxAmount = 1e9;

export function refuse(code: ErrorCode, message: string): never {
  throw new TriptychError(code, message);
}

export interface Rule {
  /** Completes "It must be". */
  readonly expected: string;
  accepts(value: unknown): boolean;
}

export const between = (min: number, max: number): Rule => ({
  expected: `a number from ${min} to ${max}`,
  accepts: (value) => typeof value === 'number' && value >= min && value <= max,
});

export const whole = (min: number, max: number): Rule => ({
  expected: `a whole number from ${min} to ${max}`,
  accepts: (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
});

export const amount = between(-maxAmount, maxAmount);
export const extent = between(0, maxAmount);
export const particleCount = whole(0, maxParticles);

/** `toHex` refuses a string that is no colour. */
export const color: Rule = {
  expected: "a colour such as 0xff8800, '#f80' or 'orange'",
  accepts: (value) => typeof value === 'string' || (typeof value === 'number' && (value & 0xffffff) === value),
};

export const point: Rule = {
  expected: `{ x, y, z }, each ${amount.expected}`,
  accepts: (value) => isRecord(value) && amount.accepts(value.x) && amount.accepts(value.y) && amount.accepts(value.z),
};

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param what Names the value, as the subject of a sentence. */
export function check(value: unknown, rule: Rule, what: string, code: ErrorCode = 'BAD_VALUE'): void {
  if (!rule.accepts(value)) refuse(code, `${what} must be ${rule.expected}, but got ${describe(value)}.`);
}

function describe(value: unknown, depth = 0): string {
  if (typeof value === 'string') return `"${value.slice(0, 40)}"`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth > 0) return Array.isArray(value) ? '[…]' : '{…}';
  if (Array.isArray(value)) {
    return value.length > 4 ? `a list of ${value.length}` : `[${value.map((item) => describe(item, 1)).join(', ')}]`;
  }
  const fields = Object.entries(value).map(([name, item]) => `${name}: ${describe(item, 1)}`);
  return `{ ${fields.slice(0, 4).join(', ')} }`;
}

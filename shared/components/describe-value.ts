export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** For a message about a wrong value. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `"${value.slice(0, 80)}"`;
  return isRecord(value) ? 'an object' : String(value);
}

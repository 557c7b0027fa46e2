/**
 * A copy to compare a value with later, as it may be changed in place. Unlike a structured clone, it takes anything:
 * functions, class instances and links back to an ancestor are kept as they are, and so equal themselves.
 */
export function remember(value: unknown, ancestors: readonly unknown[] = []): unknown {
  if (typeof value !== 'object' || value === null || ancestors.includes(value)) return value;
  const path = [...ancestors, value];
  const entry = <Key>([key, item]: [Key, unknown]): [Key, unknown] => [key, remember(item, path)];
  if (ArrayBuffer.isView(value)) return 'slice' in value ? (value as Uint8Array).slice() : value;
  switch (Object.getPrototypeOf(value)) {
    case Object.prototype:
      return Object.fromEntries(Object.entries(value).map(entry));
    case Array.prototype:
      return (value as unknown[]).map((item) => remember(item, path));
    case Map.prototype:
      return new Map(Array.from(value as Map<unknown, unknown>, entry));
    case Set.prototype:
      return new Set(value as Set<unknown>);
    default:
      return value;
  }
}

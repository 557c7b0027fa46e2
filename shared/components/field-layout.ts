/** How fields lie in columns. A reader needs no more than this, and none of the rules for what may be written. */
import type { Column, ColumnConstructor, FieldType } from './fields.ts';

const arrays: Record<FieldType & string, ColumnConstructor> = {
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  bool: Uint8Array,
  ref: Float64Array,
  string: Uint32Array,
  vec2: Float32Array,
  vec3: Float32Array,
  vec4: Float32Array,
};

export const arrayOf = (type: FieldType): ColumnConstructor => (typeof type === 'string' ? arrays[type] : Uint8Array);

/** Elements for each entity. */
export const widthOf = (type: FieldType): number =>
  type === 'vec2' ? 2 : type === 'vec3' ? 3 : type === 'vec4' ? 4 : 1;

/** Turns row `row` of a column back into the value that `get` returns. */
export function decodeField(type: FieldType, column: Column, row: number, text: (id: number) => string): unknown {
  if (typeof type !== 'string') return type[column[row]];
  if (type === 'bool') return column[row] !== 0;
  if (type === 'ref') return column[row] || null;
  if (type === 'string') return text(column[row]);
  const width = widthOf(type);
  return width === 1 ? column[row] : [...column.subarray(row * width, (row + 1) * width)];
}

import { createInstanceBuffer, type InstanceBuffer, type Layout } from './instance-buffer.ts';
import type { Instancing } from './instancing.ts';

export type SharedBuffers = Map<string, { buffer: InstanceBuffer; users: number }>;

/** One buffer for all that ask by the same name, so that a model's primitives upload their poses once between them. */
export function shareInstanceBuffer(instancing: Instancing, name: string, layout: Layout): InstanceBuffer {
  const shared = instancing.sharedBuffers;
  const entry = shared.get(name) ?? { buffer: createInstanceBuffer(instancing, layout), users: 0 };
  shared.set(name, entry);
  entry.users++;

  function dispose(): void {
    if (--entry.users > 0) return;
    shared.delete(name);
    entry.buffer.dispose();
  }
  return Object.create(entry.buffer, { dispose: { value: dispose } }) as InstanceBuffer;
}

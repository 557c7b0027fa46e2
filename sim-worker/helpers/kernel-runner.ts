import type { ChunkRunner } from './job-board.ts';

export type Kernel = (from: number, to: number, ...args: number[]) => void;

/** Calls a kernel for each chunk, with the job's arguments after the range. */
export function createKernelRunner(kernel: Kernel): ChunkRunner {
  // A WebAssembly function's `length` is how many parameters it has.
  // V8 would box every number of an array of doubles at each call. This one starts with `null`, so it holds them
  // boxed already, and only an argument that has changed needs a new box. An array of doubles can hold `undefined`.
  const list: unknown[] = Array.from({ length: Math.max(2, kernel.length) }, () => null);
  return {
    begin(args) {
      for (let i = 2; i < list.length; i++) if (!Object.is(list[i], args[i - 2])) list[i] = args[i - 2];
    },
    run(from, to) {
      list[0] = from;
      list[1] = to;
      Reflect.apply(kernel, undefined, list);
    },
  };
}
